#include "core/relational/table_draft.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace pathlens {
namespace {

/// MySQL allows 64 indexes on a table, and each foreign key takes one.
constexpr std::size_t maxForeignKeys = 60;
constexpr std::string_view overflowName = "overflow";

RelationalColumn numberColumn(std::string name, TableColumnRole role, bool isRequired, std::string comment)
{
    constexpr std::uint32_t digits = 18;
    return {.name = std::move(name),
            .role = role,
            .type = {.type = DataType::Integer, .integerDigits = digits, .maxBytes = digits},
            .isRequired = isRequired,
            .comment = std::move(comment)};
}

RelationalTable overflowTable()
{
    constexpr TableColumnRole role = TableColumnRole::Overflow;
    RelationalTable table{.name = std::string(overflowName),
                          .comment = "The values that have no place in the other tables, or do not fit it"};
    table.columns = {numberColumn("row_id", TableColumnRole::RowId, true, "The value's position in the input"),
                     numberColumn("record_id", role, false, "The record that holds it"),
                     wordsColumn("table_name", role, false, maxNameBytes, "The table of the nearest row above it"),
                     numberColumn("owner_row_id", role, true, "That row; with no table, the document's number"),
                     wordsColumn("path", role, true, 0, "From that row to the value"),
                     wordsColumn("kind", role, true, longestKeyword, "The value's kind"),
                     wordsColumn("value", role, false, 0, "The text as written"),
                     wordsColumn("reason", role, true, longestKeyword, "Why it is here"),
                     wordsColumn("source_file", role, false, 0, "The file"),
                     numberColumn("line", role, true, "The line in that file")};
    table.keyColumns = 1;
    return table;
}

class TableFinisher {
public:
    TableFinisher(RelationalModel& model, IdVector<TableId, TableDraft> drafts, const ShapeGraph& graph)
        : m_model(model), m_drafts(std::move(drafts)), m_graph(graph)
    {
    }

    void run()
    {
        nameTables();
        markRecursionAndRecords();
        for (const TableId id : m_model.tableIds())
            finishColumns(id);
        m_model.tables.add(overflowTable());
    }

private:
    [[nodiscard]] bool hasOneName(const RelationalTable& table) const
    {
        const KeyStep& first = m_model.spots[table.feeds.front()].step;
        return std::ranges::all_of(table.feeds, [&](SpotId feed) { return m_model.spots[feed].step == first; });
    }

    /// Adds to the names of tables that would be called alike the steps, from `fromEnd` up, in which they differ.
    void tellApart(const std::vector<TableId>& alike, std::size_t fromEnd, std::vector<NameRequest>& requests) const
    {
        if (fromEnd == maxTableWords)
            return;
        std::map<std::string_view, std::vector<TableId>> byWord;
        for (const TableId id : alike) {
            const std::vector<NameRequest::Word>& words = m_drafts[id].words;
            byWord[fromEnd < words.size() ? words[words.size() - 1 - fromEnd].text : std::string_view()].push_back(id);
        }
        for (const auto& [word, tables] : byWord) {
            for (const TableId id : tables) {
                std::vector<NameRequest::Word>& words = requests[indexOf(id)].words;
                if (!word.empty() && (byWord.size() > 1 || fromEnd < m_drafts[id].fewestWords))
                    words.insert(words.begin(), NameRequest::Word{std::string(word)});
            }
            tellApart(tables, fromEnd + 1, requests);
        }
    }

    void nameTables()
    {
        std::vector<NameRequest> requests;
        std::vector<TableId> all;
        for (const TableId id : m_model.tableIds()) {
            TableDraft& draft = m_drafts[id];
            std::string_view type = m_graph.shapes[draft.shape].typeName;
            type.remove_suffix(type.ends_with("Type") ? std::string_view("Type").size() : 0);
            if (const std::string word = sqlWord(type); !word.empty() && !hasOneName(m_model.tables[id]))
                draft.words = {{word}};
            requests.push_back({.identity = m_model.tables[id].path});
            all.push_back(id);
        }
        tellApart(all, 0, requests);
        Namer namer;
        namer.reserve(std::string(overflowName));
        namer.reserve("delivery"); // An export lists its deliveries there.
        const std::vector<std::string> names = namer.name(requests);
        for (const TableId id : m_model.tableIds())
            m_model.tables[id].name = names[indexOf(id)];
    }

    [[nodiscard]] std::vector<TableId> parentsOf(TableId id) const
    {
        std::vector<TableId> parents;
        for (const SpotId feed : m_model.tables[id].feeds) {
            if (!m_graph.isTop(feed) && (parents.empty() || parents.back() != m_model.spots[feed].table))
                parents.push_back(m_model.spots[feed].table);
        }
        return parents;
    }

    template <typename Neighbours>
    [[nodiscard]] std::vector<bool> reachedFrom(std::vector<TableId> open, const Neighbours& neighbours) const
    {
        std::vector<bool> reached(m_drafts.size());
        while (!open.empty()) {
            const TableId id = open.back();
            open.pop_back();
            if (reached[indexOf(id)])
                continue;
            reached[indexOf(id)] = true;
            std::ranges::copy(neighbours(id), std::back_inserter(open));
        }
        return reached;
    }

    void markRecursionAndRecords()
    {
        const auto below = [&](TableId id) { return m_drafts[id].below; };
        std::vector<TableId> records;
        for (const TableId id : m_model.tableIds()) {
            if (m_drafts[id].holdsRecords)
                records.push_back(id);
            if (!m_graph.shapes[m_drafts[id].shape].closesCycle || m_model.tables[id].isRecursive)
                continue;
            const std::vector<bool> isBelow = reachedFrom({id}, below);
            const std::vector<bool> isAbove = reachedFrom({id}, [&](TableId other) { return parentsOf(other); });
            for (const TableId other : m_model.tableIds())
                m_model.tables[other].isRecursive |= isBelow[indexOf(other)] && isAbove[indexOf(other)];
        }
        m_isInRecord = reachedFrom(records, below);
    }

    void addParentColumns(TableId id, Namer& namer, std::vector<RelationalColumn>& keys) const
    {
        const std::vector<TableId> parents = parentsOf(id);
        const bool holdsDocuments = m_graph.isTop(m_model.tables[id].feeds.front());
        if (parents.size() > maxForeignKeys) {
            keys.push_back(numberColumn(namer.claim("parent_row_id"), TableColumnRole::ParentId, !holdsDocuments,
                                        "The row that holds this one, in the table that source_path starts with"));
            return;
        }
        for (const TableId parent : parents) {
            const std::string& name = m_model.tables[parent].name;
            keys.push_back(numberColumn(namer.claim(parents.size() == 1 || parent == id ? "parent" : name, "_row_id"),
                                        TableColumnRole::ParentId, parents.size() == 1 && !holdsDocuments,
                                        fmt::format("The row of {} that holds this one", name)));
            keys.back().references = parent;
        }
    }

    /// Completes the origins of a table's feeds, and returns the length of the longest.
    std::size_t spellOrigins(const RelationalTable& table)
    {
        std::size_t longest = 0;
        absl::flat_hash_map<std::string, std::size_t> uses;
        for (const SpotId feed : table.feeds) {
            NodePlacement& spot = m_model.spots[feed];
            spot.origin.insert(0, m_graph.isTop(feed) ? "" : m_model.tables[spot.table].name);
            if (const std::size_t number = ++uses[spot.origin]; number > 1)
                spot.origin += fmt::format("[{}]", number);
            longest = std::max(longest, spot.origin.size());
        }
        return longest;
    }

    std::vector<RelationalColumn> keyColumns(TableId id, Namer& namer)
    {
        using enum TableColumnRole;
        const RelationalTable& table = m_model.tables[id];
        const auto members = static_cast<std::size_t>(
            std::ranges::count_if(table.feeds, [&](SpotId feed) { return m_model.spots[feed].step.isMember(); }));
        std::vector<RelationalColumn> keys{
            numberColumn(namer.claim("row_id"), RowId, true, "The row's position in the input")};
        addParentColumns(id, namer, keys);
        if (const std::size_t longest = spellOrigins(table); table.feeds.size() > 1)
            keys.push_back(wordsColumn(namer.claim("source_path"), Origin, true, longest, "Where the row came from"));
        keys.push_back(numberColumn(namer.claim("ordinal"), Ordinal, true, "Its position in its list, from 1"));
        if (m_isInRecord[indexOf(id)]) {
            keys.push_back(numberColumn(namer.claim("record_id"), RecordId, m_model.source != ModelSource::Xsd,
                                        "The record that holds it"));
        }
        if (m_graph.isTop(table.feeds.front()))
            keys.push_back(wordsColumn(namer.claim("source_file"), Source, false, 0, "The file"));
        if (members > 0) {
            keys.push_back(
                wordsColumn(namer.claim("map_key"), MapKey, members == table.feeds.size(), 0, "The member's name"));
            keys.back().path = wholePath(m_model.tables[id], "/@#key");
        }
        return keys;
    }

    void finishColumns(TableId id)
    {
        RelationalTable& table = m_model.tables[id];
        TableDraft& draft = m_drafts[id];
        Namer namer = tableColumnNamer();
        const std::vector<RelationalColumn> keys = keyColumns(id, namer);
        const KeyStep& step = m_model.spots[table.feeds.front()].step;
        const std::string ownWord = hasOneName(table) && !step.local.empty() ? wordOfStep(step) : "value";

        // Values are named first, so that a column for kinds never takes a name that the data has.
        for (const TableColumnRole role : {TableColumnRole::Value, TableColumnRole::ValueKind}) {
            std::vector<NameRequest> requests;
            for (std::size_t at = 0; at < table.columns.size(); ++at) {
                if (table.columns[at].role != role)
                    continue;
                NameRequest& request = requests.emplace_back(std::move(draft.requests[at]));
                if (request.words.empty()) {
                    request.words = {{ownWord}};
                    request.fullWords = {{role == TableColumnRole::Value ? "text" : "text_kind"}};
                }
                if (role == TableColumnRole::ValueKind)
                    request.words.back().text += "_kind";
            }
            const std::vector<std::string> names = namer.name(requests);
            auto name = names.begin();
            for (RelationalColumn& column : table.columns) {
                if (column.role == role)
                    column.name = *name++;
            }
        }

        table.keyColumns = static_cast<std::uint32_t>(keys.size());
        table.columns.insert(table.columns.begin(), keys.begin(), keys.end());
        for (const SpotId spot : draft.spots) {
            for (auto* column : {&m_model.spots[spot].valueColumn, &m_model.spots[spot].kindColumn}) {
                if (*column)
                    **column += table.keyColumns;
            }
        }
    }

    RelationalModel& m_model;
    IdVector<TableId, TableDraft> m_drafts;
    const ShapeGraph& m_graph;
    std::vector<bool> m_isInRecord;
};

} // namespace

RelationalColumn wordsColumn(std::string name, TableColumnRole role, bool isRequired, std::size_t maxBytes,
                             std::string comment)
{
    return {.name = std::move(name),
            .role = role,
            .type = {.type = DataType::Text, .maxBytes = static_cast<std::uint32_t>(maxBytes)},
            .isRequired = isRequired,
            .comment = std::move(comment)};
}

std::string wordOfStep(const KeyStep& step)
{
    if (step.isMember())
        return "entry";
    const std::string word = step.role == Role::Item ? "item" : sqlWord(step.local);
    return word.empty() ? "field" : word;
}

std::string wholePath(const RelationalTable& table, const std::string& path)
{
    return table.path == "/" && !path.empty() ? path : table.path + path;
}

void finishTables(RelationalModel& model, IdVector<TableId, TableDraft> drafts, const ShapeGraph& graph)
{
    TableFinisher(model, std::move(drafts), graph).run();
}

Namer tableColumnNamer()
{
    Namer namer;
    // An export adds the first to every table, and the others are columns of PostgreSQL, Redshift or Oracle.
    for (const char* taken : {"delivery_id", "xmin", "xmax", "cmin", "cmax", "ctid", "tableoid", "oid", "rowid"})
        namer.reserve(taken);
    return namer;
}

} // namespace pathlens
