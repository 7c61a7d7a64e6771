#pragma once

#include "ui/panels/panel.h"

class QLabel;
class QTableView;

namespace pathlens::ui {

class CodeEditor;
class RecordModel;
struct RecordList;

/// The records behind the number that was last clicked, or else those of the selected type, over the text of one.
class RecordsPanel : public Panel {
public:
    explicit RecordsPanel(Session& session);
    [[nodiscard]] QString sql() const override;

protected:
    void refresh() override;
    void clear() override;

private:
    [[nodiscard]] QWidget* makeRequestButtons();
    [[nodiscard]] QWidget* makeViewer();
    void setUpList();
    void setRequest(std::optional<Filter> request);
    void presentList(RecordList list);
    void showAtPath();
    void showCurrentRecord();

    std::optional<Filter> m_request;
    std::optional<PathId> m_requestPath;
    std::weak_ptr<const Snapshot> m_requestedIn; ///< The unfiltered snapshot whose tables the request reads.
    bool m_isListCurrent = false;
    RecordModel* m_model;
    QLabel* m_title;
    QWidget* m_requestButtons;
    QTableView* m_list;
    QLabel* m_place;
    QLabel* m_remark;
    CodeEditor* m_viewer;
};

} // namespace pathlens::ui
