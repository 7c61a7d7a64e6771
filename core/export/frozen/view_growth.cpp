#include "core/export/frozen/view_growth.h"

#include "core/model/namer.h"
#include "core/schema/data_types.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace pathlens {
namespace {

bool hasRowsOfRecords(const FrozenView& view)
{
    return view.kind == ViewKind::Records || view.kind == ViewKind::List;
}

bool spansTypes(const FrozenView& view)
{
    return hasRowsOfRecords(view) && !view.type;
}

/// The view that has the same rows for all types.
ViewIdentity familyOf(const FrozenView& view)
{
    return {view.kind, std::nullopt, view.node};
}

std::string subjectOf(const FrozenView& view)
{
    if (view.kind == ViewKind::Records)
        return "the type " + view.type.value_or("");
    return view.rowPath.empty() ? "the envelope" : "the list " + view.rowPath;
}

/// The same view with room in its data types.
FrozenView roomy(FrozenView view)
{
    for (FrozenColumn& column : view.columns) {
        if (column.role == ColumnRole::Value || column.role == ColumnRole::Envelope || column.role == ColumnRole::Field)
            column.type = withHeadroom(column.type);
    }
    return view;
}

/// The names that the views of one family have frozen, so that a path has one name in all, and a name one path.
struct FamilyNames {
    std::map<ColumnIdentity, std::string> ofColumn;
    std::set<std::string> taken;

    [[nodiscard]] std::string claim(const FrozenColumn& column, Namer& inView) const
    {
        if (const auto known = ofColumn.find(identityOf(column)); known != ofColumn.end())
            return inView.claim(known->second);
        std::string name = inView.claim(column.name);
        while (taken.contains(name))
            name = inView.claim(column.name);
        return name;
    }
};

/// Puts the frozen views of single types together, for a project that has no whole views over all of them.
class ViewUnion {
public:
    explicit ViewUnion(std::span<const FrozenView> frozen)
    {
        for (const FrozenView& view : frozen) {
            if (view.type && view.kind == ViewKind::Records)
                m_nameOfType[*view.type] = view.name;
            const auto length = static_cast<std::uint32_t>(view.type.value_or("").size());
            m_typeColumn.type.maxBytes = std::max(m_typeColumn.type.maxBytes, length);
        }
        for (const FrozenView& view : frozen) {
            if (view.type)
                add(view, *view.type);
        }
    }

    [[nodiscard]] const std::vector<FrozenView>& views() const { return m_views; }

private:
    void add(const FrozenView& part, const std::string& type)
    {
        const auto [place, isNew] = m_places.try_emplace(familyOf(part), m_views.size());
        if (isNew)
            m_views.push_back({nameFor(part, type), part.kind, std::nullopt, part.node, part.rowPath});
        for (std::size_t at = 0; at < part.columns.size(); ++at) {
            addColumn(place->second, part.columns[at], at < part.identifyingColumns);
            if (part.columns[at].role == ColumnRole::RecordKey)
                addColumn(place->second, m_typeColumn, true);
        }
    }

    [[nodiscard]] std::string nameFor(const FrozenView& part, const std::string& type)
    {
        const std::string& start = m_nameOfType[type];
        return "v_all" + part.name.substr(part.name.starts_with(start) ? start.size() : 1);
    }

    void addColumn(std::size_t place, const FrozenColumn& column, bool identifies)
    {
        FrozenView& view = m_views[place];
        const auto [known, isNew] = m_columns.try_emplace({place, identityOf(column)}, view.columns.size());
        if (!isNew) {
            view.columns[known->second].type = widened(view.columns[known->second].type, column.type);
            return;
        }
        view.identifyingColumns += identifies && view.identifyingColumns == view.columns.size() ? 1 : 0;
        view.columns.push_back(column);
    }

    FrozenColumn m_typeColumn{.name = "record_type", .role = ColumnRole::RecordType, .type = {DataType::Text}};
    std::map<std::string, std::string> m_nameOfType;
    std::vector<FrozenView> m_views;
    std::map<ViewIdentity, std::size_t> m_places;
    std::map<std::pair<std::size_t, ColumnIdentity>, std::size_t> m_columns;
};

class ViewGrower {
public:
    explicit ViewGrower(Freezer& freezer) : m_freezer(&freezer), m_views(&freezer.model().views)
    {
        m_namer.reserve(std::string(historyViewName));
        for (const FrozenView& view : *m_views) {
            m_places.emplace(identityOf(view), static_cast<std::size_t>(&view - m_views->data()));
            m_namer.reserve(view.name);
            for (const FrozenColumn& column : view.columns)
                remember(view, column);
        }
    }

    /// `v_all` must come behind the views of the types.
    void grow(std::span<const FrozenView> needed)
    {
        for (const FrozenView& view : needed)
            extend(viewFor(view), roomy(view), true);
    }

    /// Gives the views over all types what those of single types have, whether or not this delivery has it.
    void spanTypes(std::span<const FrozenView> needed)
    {
        std::map<ViewIdentity, std::string> names;
        for (const FrozenView& view : needed)
            names[identityOf(view)] = view.name;
        const ViewUnion whole(*m_views);
        for (FrozenView view : whole.views()) {
            view.name = names.try_emplace(identityOf(view), view.name).first->second;
            extend(viewFor(view), view, false);
        }
    }

    [[nodiscard]] bool lacksPartOf(const FrozenView& needed) const
    {
        const auto place = m_places.find(identityOf(needed));
        if (place == m_places.end())
            return true;
        const std::set<ColumnIdentity> known = identitiesIn((*m_views)[place->second]);
        return std::ranges::any_of(needed.columns,
                                   [&](const FrozenColumn& column) { return !known.contains(identityOf(column)); });
    }

private:
    static std::set<ColumnIdentity> identitiesIn(const FrozenView& view)
    {
        std::set<ColumnIdentity> known;
        for (const FrozenColumn& column : view.columns)
            known.insert(identityOf(column));
        return known;
    }

    void remember(const FrozenView& view, const FrozenColumn& column)
    {
        if (column.role != ColumnRole::Value || !hasRowsOfRecords(view))
            return;
        m_shown.emplace(view.type, column.node, column.derivation);
        FamilyNames& names = m_names[familyOf(view)];
        names.taken.insert(column.name);
        // A type's own view may have been given another name than the rest.
        std::string& name = names.ofColumn[identityOf(column)];
        if (name.empty() || !view.type)
            name = column.name;
    }

    FrozenView& viewFor(const FrozenView& needed)
    {
        const auto [place, isNew] = m_places.try_emplace(identityOf(needed), m_views->size());
        if (isNew) {
            m_views->push_back({m_namer.claim(needed.name), needed.kind, needed.type, needed.node, needed.rowPath});
            m_freezer->reportAddition(fmt::format("{} needs the new view {}", subjectOf(needed), m_views->back().name));
        }
        return (*m_views)[place->second];
    }

    /// A list that has grown longer needs no further numbered column, since its own view has every item. But `v_all`
    /// has each that the view of a type gains.
    [[nodiscard]] bool isSpare(const FrozenView& view, const FrozenColumn& column) const
    {
        if (!column.ordinal || view.kind != ViewKind::Records)
            return false;
        return m_shown.contains({view.type, column.node, column.derivation}) &&
               (view.type || !m_gained.contains(identityOf(column)));
    }

    void extend(FrozenView& frozen, const FrozenView& needed, bool skipsSpare)
    {
        const bool isNewView = frozen.columns.empty();
        const std::set<ColumnIdentity> known = identitiesIn(frozen);
        Namer namer;
        for (const FrozenColumn& column : frozen.columns)
            namer.reserve(column.name);
        for (std::size_t at = 0; at < needed.columns.size(); ++at) {
            FrozenColumn column = needed.columns[at];
            if (known.contains(identityOf(column)) || (skipsSpare && isSpare(frozen, column)))
                continue;
            column.name = m_names[familyOf(frozen)].claim(column, namer);
            if (column.ordinal)
                m_gained.insert(identityOf(column));
            if (!isNewView) {
                m_freezer->reportAddition(fmt::format("{} needs the new column {}.{}",
                                                      column.indexedPath.empty() ? "the delivery" : column.indexedPath,
                                                      frozen.name, column.name));
            }
            const bool identifies = at < needed.identifyingColumns;
            frozen.columns.insert(identifies ? frozen.columns.begin() + frozen.identifyingColumns++
                                             : frozen.columns.end(),
                                  std::move(column));
        }
    }

    Freezer* m_freezer;
    std::vector<FrozenView>* m_views;
    std::map<ViewIdentity, std::size_t> m_places;
    Namer m_namer;
    std::map<ViewIdentity, FamilyNames> m_names;
    /// The paths that the views of each type, or those over all, have shown before this delivery.
    std::set<std::tuple<std::optional<std::string>, std::optional<SchemaId>, Derivation>> m_shown;
    std::set<ColumnIdentity> m_gained; ///< The numbered columns that this delivery has added.
};

/// Leaves the views over all types as narrow as they were frozen, and says what they could have.
void growWithoutSpanning(Freezer& freezer, std::span<const FrozenView> needed)
{
    ViewGrower grower(freezer);
    bool hasMore = false;
    for (FrozenView view : needed) {
        if (spansTypes(view)) {
            hasMore = hasMore || grower.lacksPartOf(view);
            std::erase_if(view.columns, [](const FrozenColumn& column) { return column.role == ColumnRole::Value; });
        }
        if (!spansTypes(view) || view.kind == ViewKind::Records)
            grower.grow({&view, 1});
    }
    if (hasMore) {
        freezer.note("The project was frozen with only the shared columns in v_all, and without the views "
                     "v_all_<list>. Let the model evolve once (--evolve) to add the rest.");
    }
}

} // namespace

ColumnIdentity identityOf(const FrozenColumn& column)
{
    if (column.role == ColumnRole::RecordKey)
        return {column.role, std::nullopt, std::nullopt, {}, Derivation::None};
    return {column.role, column.node, column.ordinal,
            column.role == ColumnRole::Field && !column.node ? column.name : "", column.derivation};
}

ViewIdentity identityOf(const FrozenView& view)
{
    return {view.kind, view.type, view.node};
}

bool willSpanTypes(Freezer& freezer)
{
    return freezer.model().viewsSpanTypes || freezer.model().views.empty() || freezer.options().evolves;
}

void growViews(Freezer& freezer, std::span<const FrozenView> needed)
{
    FrozenModel& model = freezer.model();
    if (!willSpanTypes(freezer)) {
        growWithoutSpanning(freezer, needed);
        return;
    }
    if (model.views.empty())
        freezer.start();
    if (!std::exchange(model.viewsSpanTypes, true))
        ViewGrower(freezer).spanTypes(needed);
    ViewGrower(freezer).grow(needed);
}

} // namespace pathlens
