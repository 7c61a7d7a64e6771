#pragma once

#include "core/export/plan/write_options.h"
#include "core/profile/counts/profile.h"

#include <QObject>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace pathlens::ui {

/// The rows of a form that choose a write strategy and the paths that it needs. The form owns it.
class WriteRows : public QObject {
public:
    WriteRows(QFormLayout* form, const Profile& profile, const std::function<void()>& changed);

    /// Rows that are not offered are hidden, and give the default options.
    void setOffered(bool isOffered);

    [[nodiscard]] WriteOptions options() const;
    void setOptions(const WriteOptions& options, const Profile& profile);

private:
    [[nodiscard]] const WriteRule& rule() const;

    QFormLayout* m_form;
    QComboBox* m_strategy;
    QLabel* m_summary;
    QComboBox* m_partition;
    QComboBox* m_timestamp;
    QLineEdit* m_asOf;
    bool m_isOffered = false;
    bool m_isNamed = false; ///< The analyst has picked a strategy, if only the first.
};

/// Throws Error, in the dialog's terms, while the strategy lacks a path that it needs.
void requireChosenPaths(const WriteOptions& options);

} // namespace pathlens::ui
