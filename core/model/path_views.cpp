#include "core/model/column_captions.h"
#include "core/model/derived_columns.h"
#include "core/model/row_walker.h"
#include "core/model/view_draft.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/paths/value_walker.h"

#include <map>

namespace pathlens {
namespace {

/// The longest list that also shows as numbered columns.
constexpr std::uint32_t mostNumberedItems = 5;

/// The most views for lists at or within pairs: of single types, and again over all. Thousands of names may repeat,
/// and the long views hold them all.
constexpr std::size_t mostViewsWithinPairs = 100;

/// A root or a list, and the paths of which each of its nodes holds at most one.
struct Scope {
    PathId path{};
    std::vector<PathId> values;
    bool isWithinPair = false;
    bool hasViewOfAll = true;
    bool hasViewsByType = true;
};

/// Columns are named once for all types, so that a path has the same column in each of their views.
class PathViews {
public:
    PathViews(const Profile& profile, const PathWords& words, const ModelOptions& options)
        : m_profile(profile), m_paths(profile.paths()), m_words(words), m_keptLists(options.keptLists),
          m_hasListsByType(options.hasListsByType.value_or(profile.types.size() <= mostTypesWithListViews)),
          m_byType(profile.types.size())
    {
        findScopes(Paths::record);
        findScopes(Paths::envelope);
        limitViewsWithinPairs();
    }

    std::vector<ViewDraft> draft()
    {
        draftRecords();
        for (const Scope& scope : m_scopes) {
            if (scope.path == Paths::record || scope.values.empty())
                continue;
            if (m_paths[scope.path].inEnvelope)
                draftEnvelope(scope);
            else
                draftList(scope);
        }
        std::vector<ViewDraft> drafts;
        for (std::vector<ViewDraft>& ofType : m_byType)
            std::ranges::move(ofType, std::back_inserter(drafts));
        std::ranges::move(m_others, std::back_inserter(drafts));
        return drafts;
    }

private:
    void findScopes(PathId root)
    {
        IdVector<PathId, bool> isWithinPair(m_paths.size(), false);
        m_scopeOf.resize(m_paths.size());
        for (const PathId id : m_paths.inTreeOrder(root)) {
            const Path& path = m_paths[id];
            isWithinPair[id] = path.kind == StepKind::Pair || isWithinPair[path.parent];
            m_scopeOf[id] = m_scopeOf[path.parent];
            if (id == root || path.isList) {
                m_scopeOf[id] = m_scopes.size();
                m_scopes.push_back({id, {}, isWithinPair[id] && !path.inEnvelope});
            }
            const PathStats* stats = m_profile.inventory.find(allTypes, id);
            if (stats != nullptr && needsColumn(m_paths, *stats)) {
                std::vector<PathId>& values = m_scopes[m_scopeOf[id]].values;
                const bool followsItsMember =
                    path.kind == StepKind::Key && !values.empty() && values.back() == path.parent;
                values.insert(values.end() - (followsItsMember ? 1 : 0), id);
            }
        }
    }

    void limitViewsWithinPairs()
    {
        std::vector<Scope*> lists;
        for (Scope& scope : m_scopes) {
            if (scope.isWithinPair && !scope.values.empty())
                lists.push_back(&scope);
        }
        std::ranges::stable_sort(lists, std::greater(),
                                 [&](const Scope* list) { return m_paths[list->path].nodeCount; });
        std::size_t views = 0;
        for (std::size_t at = 0; at < lists.size(); ++at) {
            views += m_profile.inventory.byType(lists[at]->path).size();
            lists[at]->hasViewOfAll = at < mostViewsWithinPairs;
            lists[at]->hasViewsByType = views <= mostViewsWithinPairs;
        }
    }

    [[nodiscard]] bool isNumbered(const Scope& scope) const
    {
        const Path& list = m_paths[scope.path];
        return list.isList && list.kind == StepKind::Named && list.maxRepeat <= mostNumberedItems &&
               m_scopeOf[list.parent] == m_scopeOf[Paths::record];
    }

    [[nodiscard]] Column valueColumn(PathId path, std::optional<std::uint32_t> item = {}) const
    {
        return {.path = path,
                .ordinal = item,
                .indexedPath = indexedPathText(m_paths, path, item ? std::span(&*item, 1) : std::span<std::uint32_t>()),
                .label = std::string(labelOf(m_profile, path))};
    }

    /// In tree order, with the numbered columns of a list item by item.
    [[nodiscard]] std::vector<Column> recordColumns() const
    {
        std::vector<Column> columns;
        for (const PathId id : m_paths.inTreeOrder()) {
            const Scope& scope = m_scopes[m_scopeOf[id]];
            const PathStats* stats = m_profile.inventory.find(allTypes, id);
            if (scope.path == Paths::record && stats != nullptr && needsColumn(m_paths, *stats))
                columns.push_back(valueColumn(id));
            if (scope.path != id || !isNumbered(scope))
                continue;
            for (std::uint32_t item = 1; item <= m_paths[id].maxRepeat; ++item) {
                for (const PathId value : scope.values)
                    columns.push_back(valueColumn(value, item));
            }
        }
        return columns;
    }

    void nameColumns(std::vector<Column>& columns, PathId scope, Namer& namer) const
    {
        std::vector<NameRequest> requests;
        requests.reserve(columns.size());
        for (const Column& column : columns)
            requests.push_back(m_words.request(column.path, scope, column.ordinal));
        m_words.nameColumns(columns, std::move(requests), namer);
    }

    /// Adds a column with the data type that it has in `stats`, if those records have anything for it.
    void addColumn(View& view, const Column& column, const PathStats& stats) const
    {
        const std::optional<ColumnType> type = typeOfColumn(m_profile, stats, column.derivation);
        if (!type || !needsColumn(m_paths, stats))
            return;
        const PathId list = m_scopes[m_scopeOf[column.path]].path;
        if (column.ordinal && *column.ordinal > m_profile.inventory.find(stats.type, list)->maxRepeat)
            return;
        view.columns.push_back(column);
        view.columns.back().type = *type;
    }

    [[nodiscard]] NameRequest viewName(std::string_view owner, PathId rowPath) const
    {
        const Path& path = m_paths[rowPath];
        NameRequest name;
        if (path.depth > 0)
            name = m_words.request(rowPath, path.inEnvelope ? Paths::envelope : Paths::record);
        const std::string word = sqlWord(owner);
        // Half of a name is left for the list, however long the type's name is.
        const std::string prefix = "v_" + (word.empty() ? "type" : word);
        for (auto* words : {&name.words, &name.fullWords})
            words->insert(words->begin(), {path.depth > 0 ? prefix.substr(0, maxNameBytes / 2) : prefix, true});
        name.identity.insert(0, std::string(owner) + '\n');
        name.isVerbatim = path.depth == 0 && word == owner;
        return name;
    }

    [[nodiscard]] View recordView(TypeId type, const std::vector<Column>& envelope) const
    {
        View view = bareView(m_profile, ViewKind::Records, type, Paths::record);
        view.rowCount = m_profile.records(type).size();
        view.identifyingColumns = static_cast<std::uint32_t>(view.columns.size());
        std::ranges::copy(envelope, std::back_inserter(view.columns));
        return view;
    }

    void draftRecords()
    {
        Namer namer = namerFor(recordView(allTypes, {}));
        std::vector<Column> columns = recordColumns();
        nameColumns(columns, Paths::record, namer);
        const std::vector<Column> envelope = envelopeColumns(m_profile, m_words, namer);
        columns = withDerivedColumns(m_profile, std::move(columns), namer);

        for (const TypeId type : m_profile.typeIds())
            m_byType[type].push_back({recordView(type, envelope), viewName(m_profile.types[type].name, Paths::record)});
        View all = recordView(allTypes, envelope);
        all.name = "v_all";
        for (const Column& column : columns) {
            for (const PathStats& stats : m_profile.inventory.entries(column.path))
                addColumn(stats.type == allTypes ? all : m_byType[stats.type].front().view, column, stats);
        }
        m_others.push_back({std::move(all)});
    }

    /// Adds the ordinals that lead to a view's rows, and returns the named columns that it may have.
    std::vector<Column> prepare(View& view, const Scope& scope) const
    {
        Namer namer = namerFor(view);
        std::vector<Column> columns;
        for (const PathId value : scope.values)
            columns.push_back(valueColumn(value));
        nameColumns(columns, scope.path, namer);
        for (const PathId step : m_paths.steps(scope.path)) {
            if (m_paths[step].isList)
                view.columns.push_back(ordinalColumn(m_profile, step, namer.claim(m_words.word(step), "_ordinal")));
        }
        view.identifyingColumns = static_cast<std::uint32_t>(view.columns.size());
        return withDerivedColumns(m_profile, std::move(columns), namer);
    }

    [[nodiscard]] bool hasView(const Scope& list, TypeId type) const
    {
        return (type == allTypes ? list.hasViewOfAll : list.hasViewsByType && m_hasListsByType) ||
               m_keptLists.contains({type, list.path});
    }

    /// By the types that hold the list and have a view of it, `allTypes` included. None has values or a count yet.
    [[nodiscard]] std::map<TypeId, View> listViews(const Scope& list) const
    {
        std::map<TypeId, View> views;
        for (const PathStats& stats : m_profile.inventory.entries(list.path)) {
            if (hasView(list, stats.type))
                views[stats.type] = bareView(m_profile, ViewKind::List, stats.type, list.path);
        }
        return views;
    }

    /// Looks only at the list's own nodes, since there may be thousands of types and of lists.
    void countItems(const Scope& list, std::map<TypeId, View>& views) const
    {
        for (auto& [type, view] : views)
            view.rowCount = m_profile.inventory.find(type, list.path)->nodeCount;
        if (m_profile.inventory.find(allTypes, list.path)->emptyCount == 0)
            return;
        const PathIndex& pathIndex = *m_profile.pathIndex;
        for (const NodeId node : pathIndex.nodes(list.path)) {
            const RecordIndex record = pathIndex.recordOf(node);
            if (makesRow(m_paths[list.path], pathIndex.tape()[node].kind()) || !m_profile.includes(record))
                continue;
            for (const TypeId type : {m_profile.typeOfRecord[record], allTypes}) {
                if (const auto view = views.find(type); view != views.end())
                    --view->second.rowCount;
            }
        }
    }

    void draftList(const Scope& list)
    {
        std::map<TypeId, View> views = listViews(list);
        if (views.empty())
            return;
        View all = bareView(m_profile, ViewKind::List, allTypes, list.path);
        const auto firstOrdinal = std::ssize(all.columns);
        const std::vector<Column> columns = prepare(all, list);
        for (auto& [type, view] : views) {
            view.columns.insert(view.columns.end(), all.columns.begin() + firstOrdinal, all.columns.end());
            view.identifyingColumns = static_cast<std::uint32_t>(view.columns.size());
        }
        for (const Column& column : columns) {
            for (const PathStats& stats : m_profile.inventory.entries(column.path)) {
                if (const auto view = views.find(stats.type); view != views.end())
                    addColumn(view->second, column, stats);
            }
        }
        countItems(list, views);
        for (auto& [type, view] : views) {
            if (view.columns.size() == view.identifyingColumns)
                continue;
            if (type == allTypes)
                m_others.push_back({std::move(view), viewName("all", list.path)});
            else
                m_byType[type].push_back({std::move(view), viewName(m_profile.types[type].name, list.path)});
        }
    }

    void draftEnvelope(const Scope& scope)
    {
        View view = bareView(m_profile, ViewKind::Envelope, allTypes, scope.path);
        for (const Column& column : prepare(view, scope))
            addColumn(view, column, *m_profile.inventory.find(allTypes, column.path));
        view.rowCount = countRows(m_profile, view);
        if (view.rowCount == 0)
            return;
        view.name = scope.path == Paths::envelope ? "v_envelope" : "";
        m_others.push_back({std::move(view), viewName("envelope", scope.path)});
        m_others.back().name.identity += '\n';
    }

    const Profile& m_profile;
    const Paths& m_paths;
    const PathWords& m_words;
    const std::set<std::pair<TypeId, PathId>>& m_keptLists;
    bool m_hasListsByType;
    std::vector<Scope> m_scopes;
    IdVector<PathId, std::size_t> m_scopeOf;
    IdVector<TypeId, std::vector<ViewDraft>> m_byType;
    std::vector<ViewDraft> m_others;
};

} // namespace

std::vector<ViewDraft> draftPathViews(const Profile& profile, const PathWords& words, const ModelOptions& options)
{
    return PathViews(profile, words, options).draft();
}

} // namespace pathlens
