#include "ui/attributes/matrix_model.h"

#include "core/database/coverage_queries.h"
#include "core/filter/filter_values.h"
#include "core/profile/build_profile.h"
#include "core/profile/variants/selector.h"
#include "ui/widgets/path_text.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/theme.h"

#include <QCollator>

namespace pathlens::ui {
namespace {

/// Others can still be typed.
constexpr std::uint32_t mostOfferedColumns = 1'000;

void sortRows(std::vector<MatrixRow>& rows, const MatrixSource& source, const MatrixOptions& options)
{
    using Order = MatrixOptions::Order;
    const Profile& profile = *source.profile;
    if (options.order == Order::Name) {
        std::ranges::stable_sort(rows, [&](const MatrixRow& left, const MatrixRow& right) {
            return source.titles[left.path].compare(source.titles[right.path], Qt::CaseInsensitive) < 0;
        });
    } else if (options.order == Order::Difference) {
        std::ranges::stable_sort(rows, std::greater(), &MatrixRow::spread);
    } else if (options.order != Order::Tree) {
        const TypeId type = options.orderColumn ? profile.findType(*options.orderColumn).value_or(allTypes) : allTypes;
        const std::int64_t sign = options.order == Order::HighestFirst ? -1 : 1;
        std::ranges::stable_sort(rows, {}, [&](const MatrixRow& row) {
            // The paths that the type lacks come last either way.
            const PathStats* stats = profile.inventory.find(type, row.path);
            return std::tuple(!stats, stats ? sign * stats->filled : 0, stats ? sign * stats->holders : 0);
        });
    }
}

} // namespace

MatrixSource::MatrixSource(SnapshotPtr from, std::string path, const Job& job)
    : snapshot(std::move(from)), by(std::move(path)),
      profile(by.empty() ? snapshot->profile : groupBy(*snapshot->profile, by, job)), rows(matrixRows(*profile)),
      titles(profile->paths().size())
{
    const Paths& paths = profile->paths();
    for (const MatrixRow& row : rows) {
        job.throwIfCancelled();
        titles[row.path] = pathTitle(*profile, row.path);
        const PathStats& stats = *profile->inventory.find(allTypes, row.path);
        const bool splits = stats.distinctCount > 1 || stats.holders < stats.records;
        const bool repeats = stats.distinctCount < stats.holders && stats.distinctCount <= mostOfferedColumns;
        if (splits && repeats && isSingleValued(paths, row.path))
            groupings << toQString(paths[row.path].text);
    }
}

MatrixLayout arrangeMatrix(const std::shared_ptr<const MatrixSource>& source, const MatrixOptions& options)
{
    const Profile& profile = *source->profile;
    MatrixLayout layout{source, source->rows, matrixColumns(profile)};
    const auto isFound = [&](PathId path) {
        return source->titles[path].contains(options.search, Qt::CaseInsensitive) ||
               toQString(profile.paths()[path].text).contains(options.search, Qt::CaseInsensitive);
    };
    std::erase_if(layout.rows, [&](const MatrixRow& row) {
        return (options.differencesOnly && !row.differs) || !isFound(row.path);
    });
    sortRows(layout.rows, *source, options);
    if (options.sortsColumnsByName) {
        QCollator collator{QLocale(QLocale::English)};
        collator.setNumericMode(true);
        std::ranges::sort(layout.columns, collator, [&](TypeId type) { return toQString(profile.types[type].name); });
    }
    if (!options.search.isEmpty()) {
        IdVector<TypeId, std::uint32_t> found(profile.types.size());
        for (const MatrixRow& row : layout.rows) {
            for (const PathStats& stats : profile.inventory.byType(row.path))
                ++found[stats.type];
        }
        std::stable_partition(layout.columns.begin(), layout.columns.end(),
                              [&](TypeId type) { return found[type] != 0; });
    }
    if (layout.columns.size() > 1)
        layout.columns.insert(layout.columns.begin(), allTypes);
    return layout;
}

void MatrixModel::reset(MatrixLayout layout)
{
    beginResetModel();
    std::swap(m_layout, layout);
    endResetModel();
    runInBackground([old = std::move(layout.source)] {});
}

const PathStats* MatrixModel::statsAt(const QModelIndex& index) const
{
    return profile().inventory.find(typeAt(index.column()), pathAt(index.row()));
}

Leads MatrixModel::leadsAt(const QModelIndex& index) const
{
    const TypeId type = typeAt(index.column());
    const PathId path = pathAt(index.row());
    const PathStats* stats = statsAt(index);
    const auto scope = [source = m_layout.source, type] {
        if (type == allTypes)
            return Filter();
        return source->by.empty() ? ofType(*source->profile, type) : inGroup(*source->profile, type);
    };
    const Profile& counted = profile();
    std::vector<Lead> leads =
        presenceLeads(counted, path, stats ? stats->holders : 0, counted.records(type).size(), scope);
    if (stats && stats->filled != stats->holders) {
        leads.push_back(
            {stats->filled, "filled", [&counted, path, scope] { return among(filledAt(counted, path), scope()); }});
        leads.push_back({stats->holders - stats->filled, "not filled", [&counted, path, scope] {
                             const Filter unfilled =
                                 negated(filledAt(counted, path), shortNameOf(counted, path) + " is not filled");
                             return among(narrowed(unfilled, havingPath(counted, path)), scope());
                         }});
    }
    return {m_layout.source->snapshot, describe(index), path, std::move(leads)};
}

int MatrixModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_layout.rows.size());
}

int MatrixModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_layout.columns.size());
}

QVariant MatrixModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const bool isRow = orientation == Qt::Vertical;
    if (section < 0 || section >= (isRow ? rowCount() : columnCount()) ||
        (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::AccessibleTextRole))
        return {};
    if (isRow) {
        const PathId path = pathAt(section);
        if (role == Qt::ToolTipRole)
            return plainTip(describePath(profile(), *profile().inventory.find(allTypes, path)));
        return m_layout.source->titles[path];
    }
    const std::size_t records = profile().records(typeAt(section)).size();
    if (role == Qt::DisplayRole)
        return QString(columnName(section) + "\n" + toQString(formatCount(records)));
    const QString text = columnName(section) + ", " + toQString(formatCount(records, "record"));
    return role == Qt::ToolTipRole ? plainTip(text + ". Click to sort by it.") : text;
}

QVariant MatrixModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    switch (role) {
    case Qt::DisplayRole:
        if (const PathStats* stats = statsAt(index))
            return QString(glyphOf(stats->pathClass) + " " + toQString(formatShare(stats->filled, stats->records)));
        return toQString(absentGlyph);
    case Qt::ToolTipRole:
        return plainTip(describe(index));
    case Qt::AccessibleTextRole:
        return describe(index);
    default:
        return {};
    }
}

QString MatrixModel::columnName(int column) const
{
    return typeAt(column) == allTypes ? "All" : oneLine(profile().types[typeAt(column)].name);
}

QString MatrixModel::describe(const QModelIndex& index) const
{
    const PathId path = pathAt(index.row());
    const PathStats* stats = statsAt(index);
    const bool isTotal = typeAt(index.column()) == allTypes;
    QString text = m_layout.source->titles[path] + " in " + (isTotal ? "all records" : columnName(index.column())) +
                   ". " +
                   (stats ? classSentence(profile(), *stats) + " " + coverageSentence(profile(), *stats) : "Absent.");
    // The cells of a rare path may lie far outside the view.
    const std::span<const PathStats> holders = profile().inventory.byType(path);
    if ((isTotal || !stats) && holders.size() < profile().types.size()) {
        text += " Only in " + oneLine(profile().types[holders.front().type].name) +
                toQString(holders.size() == 1 ? "." : " and " + formatCount(holders.size() - 1, "other") + ".");
    }
    return text;
}

} // namespace pathlens::ui
