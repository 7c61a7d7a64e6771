#include "ui/problems/problem_models.h"

#include "core/profile/paths/path_index.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/theme.h"

#include <QPainter>

#include <algorithm>

namespace pathlens::ui {
namespace {

/// A table view measures its whole height in an int. The saved file has every row.
constexpr std::size_t mostTableRows = 20'000'000;
constexpr qsizetype longestCase = 600;

QColor colorOfWeight(Problem::Weight weight)
{
    if (weight == Problem::Weight::Fault)
        return colorOf(Tone::Danger);
    return weight == Problem::Weight::Doubt ? colorOf(Tone::Warning) : dimColor();
}

} // namespace

void ProblemModel::reset(ProblemListPtr list)
{
    beginResetModel();
    m_list = std::move(list);
    endResetModel();
}

int ProblemModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_list ? 0 : static_cast<int>(m_list->problems.size());
}

int ProblemModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ProblemModel::data(const QModelIndex& index, int role) const
{
    const Problem& problem = problemAt(index);
    if (index.column() == TextColumn) {
        const QString text = problem.kind + ": " + problem.attribute + ". " + problem.message;
        return role == Qt::DisplayRole ? text : role == Qt::ToolTipRole ? plainTip(text) : QVariant();
    }
    if (problem.records == 0)
        return {};
    switch (role) {
    case Qt::DisplayRole:
        if (problem.weight == Problem::Weight::Candidate)
            return toQString(formatCount(problem.records) + " without it");
        return toQString(formatCount(problem.records, problem.countsItems ? "item" : "record"));
    case Qt::ToolTipRole:
        return "Show these records";
    case Qt::ForegroundRole:
        return colorOf(Tone::Accent);
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    case Qt::FontRole: {
        QFont font;
        font.setUnderline(true);
        return font;
    }
    default:
        return {};
    }
}

QSize ProblemDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const
{
    return {0, option.fontMetrics.height() * 3};
}

void ProblemDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Problem& problem = m_model->problemAt(index);
    option.widget->style()->drawControl(QStyle::CE_ItemViewItem, &option, painter, option.widget);
    const int line = option.fontMetrics.height();
    const bool isSelected = option.state.testFlag(QStyle::State_Selected);
    const QColor ink = option.palette.color(isSelected ? QPalette::HighlightedText : QPalette::Text);
    const QRect area = option.rect.adjusted(line / 2, line * 2 / 5, -line / 2, 0);
    const auto draw = [painter](const QRect& rect, const QString& text, Qt::TextElideMode elision) {
        QRect used;
        painter->drawText(rect, Qt::TextSingleLine, painter->fontMetrics().elidedText(text, elision, rect.width()),
                          &used);
        return used.right();
    };
    painter->save();
    QFont bold = option.font;
    bold.setBold(true);
    painter->setFont(bold);
    painter->setPen(isSelected ? ink : colorOfWeight(problem.weight));
    const int kindEnd = draw(area, problem.kind, Qt::ElideRight);
    painter->setPen(ink);
    draw(QRect(QPoint(kindEnd + line / 2, area.top()), area.bottomRight()), problem.attribute, Qt::ElideLeft);
    painter->setFont(option.font);
    draw(area.adjusted(0, line * 6 / 5, 0, 0), problem.message, Qt::ElideRight);
    painter->restore();
}

void CaseModel::reset(ProblemListPtr list, const Problem* problem)
{
    beginResetModel();
    m_list = std::move(list);
    m_problem = problem;
    endResetModel();
}

RecordIndex CaseModel::recordAt(const QModelIndex& index) const
{
    return m_problem->gaps.empty()
               ? m_list->snapshot->profile->pathIndex->recordOf(m_problem->violations[index.row()].node)
               : m_problem->gaps[index.row()].record;
}

int CaseModel::rowCount(const QModelIndex& parent) const
{
    if (parent.isValid() || m_problem == nullptr)
        return 0;
    return static_cast<int>(std::min(m_problem->gaps.size() + m_problem->violations.size(), mostTableRows));
}

int CaseModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant CaseModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const QStringList titles{"Record", "Type", "File", "Line", "Problem"};
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? titles.value(section) : QVariant();
}

QVariant CaseModel::data(const QModelIndex& index, int role) const
{
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    const QString cell = cellsOf(index).value(index.column());
    return role == Qt::DisplayRole ? cell : plainTip(cell);
}

QStringList CaseModel::cellsOf(const QModelIndex& index) const
{
    const Profile& profile = *m_list->snapshot->profile;
    const RecordIndex record = recordAt(index);
    const auto cells = [&](const auto& row, const QString& problem) -> QStringList {
        const QString key = row.key.empty() ? QString("#%1").arg(std::uint64_t{record} + 1) : oneLine(row.key);
        return {record == noRecord ? "(header data)" : key,
                record == noRecord ? "" : oneLine(profile.types[profile.typeOfRecord[record]].name), oneLine(row.file),
                toQString(formatCount(row.line)), problem};
    };
    if (m_problem->gaps.empty()) {
        const Violation& violation = m_problem->violations[index.row()];
        return cells(describeViolation(profile, violation), oneLine(violation.reason, longestCase));
    }
    const Gap& gap = m_problem->gaps[index.row()];
    const GapRow row = describeGap(profile, m_list->gaps, gap);
    QStringList texts =
        cells(row, gap.kind == GapKind::Placeholder ? "“" + oneLine(row.value) + "”" : toQString(row.problem));
    if (!row.title.empty())
        texts[KeyColumn] += " · " + oneLine(row.title);
    return texts;
}

} // namespace pathlens::ui
