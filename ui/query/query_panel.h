#pragma once

#include "ui/panels/panel.h"

class QComboBox;

namespace pathlens {
struct SavedQuery;
} // namespace pathlens

namespace pathlens::ui {

class CodeEditor;
class CommandBar;
class ItemView;
class PathPicker;
class QueryResult;

/// An XPath mapping or an XQuery, with a preview that follows the typing.
class QueryPanel : public Panel {
public:
    explicit QueryPanel(Session& session);

protected:
    [[nodiscard]] bool isWorking() const override;
    [[nodiscard]] bool needsRecords() const override { return false; }
    void refresh() override;
    void clear() override;

private:
    [[nodiscard]] CommandBar* makeCommands();
    [[nodiscard]] QWidget* makePathSide();
    [[nodiscard]] QWidget* makeXQueryOptions();
    void chooseSecondInput();
    void listSecondColumns();

    [[nodiscard]] bool isMapping() const;
    [[nodiscard]] CodeEditor& editor() const { return isMapping() ? *m_mapping : *m_xquery; }
    [[nodiscard]] SavedQuery edited() const;
    void recall(const SavedQuery& saved);

    void showLanguage();
    void followTicks();
    void followEdit();
    void preview();
    void showFailure(const Error& error);
    void askToSaveOutput();
    void askToExport(const std::string& target);

    QComboBox* m_language;
    QComboBox* m_scope;
    QComboBox* m_output;
    QComboBox* m_second;
    QWidget* m_xqueryOptions = nullptr;
    PathPicker* m_picker;
    ItemView* m_paths;
    CodeEditor* m_mapping;
    CodeEditor* m_xquery;
    JobLane m_previewer;
    JobLane m_saver;
    QueryResult* m_result;
    QTimer m_typingDelay;
    std::string m_written; ///< The mapping without the columns of the ticked paths.
    bool m_isTicking = false;
    bool m_isLive = false; ///< False until the analyst edits or previews, so that a recalled query never runs unasked.
};

} // namespace pathlens::ui
