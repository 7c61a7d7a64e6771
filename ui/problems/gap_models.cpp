#include "ui/problems/gap_models.h"

#include "ui/widgets/plain_text.h"

namespace pathlens::ui {
namespace {

/// A table view measures its whole height in an int. The saved file has every gap.
constexpr std::size_t mostTableRows = 20'000'000;

QString expectedTitle(const ExpectedPath& expected)
{
    return oneLine(expected.label.empty() ? expected.path : expected.label);
}

} // namespace

void GapTableModel::reset(GapReportPtr report)
{
    beginResetModel();
    m_report = std::move(report);
    endResetModel();
}

int GapTableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_report ? 0 : static_cast<int>(std::min(size(m_report->gaps), mostTableRows));
}

int GapTableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_titles.size());
}

QVariant GapTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_titles.value(section) : QVariant();
}

QVariant GapTableModel::data(const QModelIndex& index, int role) const
{
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    const QString cell = text(*m_report->snapshot->profile, m_report->gaps, index);
    return role == Qt::DisplayRole ? cell : plainTip(cell);
}

QString ExpectedModel::text(const Profile& profile, const Gaps& gaps, const QModelIndex& index) const
{
    const ExpectedPath& expected = gaps.expected[index.row()];
    if (index.column() == PathColumn)
        return expectedTitle(expected);
    if (index.column() == TypeColumn)
        return expected.type == allTypes ? "All types" : oneLine(profile.types[expected.type].name);
    return toQString(formatCount(expected.gapCount) + (expected.places.empty() ? ", never occurs" : ""));
}

QString GapModel::text(const Profile& profile, const Gaps& gaps, const QModelIndex& index) const
{
    const Gap& gap = gaps.rows[index.row()];
    const GapRow row = describeGap(profile, gaps, gap);
    switch (index.column()) {
    case KeyColumn:
        return row.key.empty() ? QString("#%1").arg(row.recordId) : oneLine(row.key);
    case TypeColumn:
        return oneLine(row.type);
    case PathColumn:
        return expectedTitle(gaps.expected[gap.expected]);
    case ProblemColumn:
        return gap.kind == GapKind::Placeholder ? "“" + oneLine(row.value) + "”" : toQString(row.problem);
    case LineColumn:
        return toQString(formatCount(row.line));
    default:
        return oneLine(row.file);
    }
}

} // namespace pathlens::ui
