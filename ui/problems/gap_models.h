#pragma once

#include "core/review/gaps.h"
#include "ui/session/snapshot.h"

#include <QAbstractTableModel>

namespace pathlens::ui {

/// The gaps of one snapshot. Immutable, and freed on a background thread as snapshots are.
struct GapReport {
    SnapshotPtr snapshot;
    Gaps gaps;
};
using GapReportPtr = std::shared_ptr<const GapReport>;

/// A flat table over a report, which words a cell only when it is asked for.
class GapTableModel : public QAbstractTableModel {
public:
    GapTableModel(QStringList titles, QObject* parent) : QAbstractTableModel(parent), m_titles(std::move(titles)) {}

    void reset(GapReportPtr report);

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

protected:
    [[nodiscard]] virtual std::size_t size(const Gaps& gaps) const = 0;
    [[nodiscard]] virtual QString text(const Profile& profile, const Gaps& gaps, const QModelIndex& index) const = 0;

private:
    QStringList m_titles;
    GapReportPtr m_report;
};

/// A row for each of `Gaps::expected`.
class ExpectedModel : public GapTableModel {
public:
    enum Column { PathColumn, TypeColumn, CountColumn };

    explicit ExpectedModel(QObject* parent) : GapTableModel({"Expected path", "Type", "Gaps"}, parent) {}

protected:
    [[nodiscard]] std::size_t size(const Gaps& gaps) const override { return gaps.expected.size(); }
    [[nodiscard]] QString text(const Profile& profile, const Gaps& gaps, const QModelIndex& index) const override;
};

/// A row for each of `Gaps::rows`.
class GapModel : public GapTableModel {
public:
    enum Column { KeyColumn, TypeColumn, PathColumn, ProblemColumn, LineColumn, FileColumn };

    explicit GapModel(QObject* parent) : GapTableModel({"Key", "Type", "Path", "Problem", "Line", "File"}, parent) {}

protected:
    [[nodiscard]] std::size_t size(const Gaps& gaps) const override { return gaps.rows.size(); }
    [[nodiscard]] QString text(const Profile& profile, const Gaps& gaps, const QModelIndex& index) const override;
};

} // namespace pathlens::ui
