#pragma once

#include "ui/export/outputs.h"
#include "ui/session/session.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace pathlens::ui {

class ErrorNotice;

/// Says what an output will hold, asks where it goes, and writes it in the background. The window stays usable, and the
/// dialog follows its filter and type. It deletes itself when closed, which cancels the work.
class OutputDialog : public QDialog {
    Q_OBJECT

public:
    OutputDialog(Output output, Session& session, QWidget* parent);

    [[nodiscard]] bool isWriting() const { return m_writer.isBusy(); }
    void done(int result) override;

Q_SIGNALS:
    /// The notes start with the records that were left out. The dialog closes next.
    void written(const pathlens::ui::WrittenOutput& output);

private:
    [[nodiscard]] QWidget* makeForm();
    void addPathRows(QFormLayout* form);
    void addCatalogRows(QFormLayout* form);

    [[nodiscard]] QString settingKey(const char* name) const;
    [[nodiscard]] bool addsToFile() const;
    [[nodiscard]] QString ending() const;
    [[nodiscard]] QString path() const;
    [[nodiscard]] ExportScope scope() const;
    void browse();
    void followKind();
    void followPath();
    void followSession();
    void present();
    void write(bool replacesCatalog);

    Output m_output;
    Session& m_session;
    std::uint64_t m_projectNumber; ///< Changes when another catalog is opened.
    JobLane m_writer;
    QWidget* m_form = nullptr;
    QLabel* m_scope;
    QCheckBox* m_usesFilter;
    QCheckBox* m_usesType;
    QComboBox* m_kind;
    QLineEdit* m_path;
    QLabel* m_existing;
    QLineEdit* m_catalogName;
    QCheckBox* m_rareValues;
    QCheckBox* m_opens;
    ErrorNotice* m_error;
    QPushButton* m_export;
    QPushButton* m_replace = nullptr;
    bool m_isPossible = true; ///< The machine has what the format needs.
};

} // namespace pathlens::ui
