#include "core/export/nested/nested_counts.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

/// The values of a path that are not NULL as a type. It comes from the profile, never from the writer of the data.
std::uint64_t shownCount(const Profile& profile, PathId path, const ColumnType& type)
{
    const PathStats* stats = profile.inventory.find(allTypes, path);
    if (stats == nullptr)
        return 0;
    // The inventory does not tell an empty text from an empty list, nor count the blanks among numbers.
    if (type.type == DataType::Text && stats->emptyCount == 0)
        return stats->valueCount - stats->nullCount - stats->placeholderCount;
    const Catalog& catalog = *profile.catalog;
    std::string buffer;
    return std::ranges::count_if(catalog.nodes(path), [&](NodeId node) {
        return profile.includes(catalog.recordOf(node)) &&
               standardText(profile.placeholders.realValue(path, catalog.value(path, node)), type, buffer);
    });
}

/// Each array is read once, for all the fields of its items.
class FieldCounter {
public:
    FieldCounter(const Sql& sql, const Profile& profile)
        : m_sql(&sql), m_nested(&nestedDialectOf(sql.dialect())), m_profile(&profile)
    {
    }

    /// `item` is the expression for one item of `field` in the rows of `from`. It is empty for the record.
    void countRows(const NestedField& field, const std::string& item, const std::string& from)
    {
        Scope scope{from};
        visitItem(field, item, scope);
        if (scope.counts.empty())
            return;
        m_queries.push_back(fmt::format(
            "SELECT e.subject, e.expected, CASE e.n {} END AS actual\nFROM (SELECT\n    {}\n    FROM {} s) c\n"
            "CROSS JOIN {}",
            fmt::join(scope.cases, " "), fmt::join(scope.counts, ",\n    "), from,
            fillPattern(m_nested->expectations, fmt::format("\n    {}", fmt::join(scope.expectations, ",\n    ")))));
    }

    [[nodiscard]] std::vector<std::string> take() { return std::move(m_queries); }

private:
    struct Scope {
        std::string from;
        std::vector<std::string> counts;
        std::vector<std::string> cases;
        std::vector<std::string> expectations;
    };

    void visitItem(const NestedField& field, const std::string& item, Scope& scope)
    {
        for (const NestedField& child : field.fields) {
            const std::string name = m_sql->name(child.name);
            const std::string member = item.empty() ? "s." + name : fillPattern(m_nested->member, item, name);
            const NestedField& shown = child.isBareMap() ? child.fields.front() : child;
            if (shown.isArray)
                countRows(shown, "s.v", '(' + fillPattern(m_nested->items, member, scope.from) + ')');
            else if (shown.kind != FieldKind::Added)
                visitItem(shown, member, scope);
        }
        if (!field.fields.empty())
            return;
        std::uint64_t expected = 0;
        for (const PathId path : field.paths)
            expected += shownCount(*m_profile, path, field.type);
        const std::size_t n = scope.counts.size();
        scope.counts.push_back(fmt::format("COUNT({}) AS c{}", item, n));
        scope.cases.push_back(fmt::format("WHEN {0} THEN c.c{0}", n));
        scope.expectations.push_back(fmt::format("({}, {}, {})", n, m_sql->text("values at " + field.path), expected));
    }

    const Sql* m_sql;
    const NestedDialect* m_nested;
    const Profile* m_profile;
    std::vector<std::string> m_queries;
};

} // namespace

std::vector<std::string> fieldCounts(const Sql& sql, const Profile& profile, const NestedTable& table,
                                     const std::string& from)
{
    FieldCounter counter(sql, profile);
    counter.countRows(table.row, {}, from);
    return counter.take();
}

} // namespace pathlens
