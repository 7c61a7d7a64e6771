#include "core/model/short_names.h"
#include "core/model/view_draft.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/paths/path_spelling.h"
#include "core/schema/data_types.h"

#include <map>

namespace pathlens {
namespace {

/// A record path as it would be with no pairs folded: all the paths that differ only in the names of their pairs.
struct Unfolded {
    Unfolded* parent = nullptr;
    std::vector<PathId> paths;
    std::vector<Unfolded*> children;
    std::string text; ///< With `[*]` on each list.
    bool isList = false;
    const Fold* fold = nullptr;
};

std::vector<const Unfolded*> chainTo(const Unfolded* step)
{
    std::vector<const Unfolded*> chain;
    for (; step->parent != nullptr; step = step->parent)
        chain.push_back(step);
    std::ranges::reverse(chain);
    return chain;
}

class LongViews {
public:
    LongViews(const Profile& profile, const PathWords& words, const std::set<PathId>& lists)
        : m_profile(profile), m_paths(profile.paths()), m_words(words), m_lists(lists)
    {
    }

    std::vector<ViewDraft> draft()
    {
        for (const Fold& fold : m_profile.folds) {
            if (fold.kind == FoldKind::Pairs && !fold.paths.empty() && !fold.inEnvelope) {
                if (m_unfoldedOf.empty())
                    unfold();
                m_items.push_back(m_unfoldedOf[fold.paths.front()]);
                m_items.back()->fold = &fold;
            }
        }
        for (const Unfolded* item : m_items) {
            const Unfolded* row = rowOf(*item);
            draftPairs(*item, *row);
            draftInnerLists(*item, *item, row);
        }
        return std::move(m_drafts);
    }

private:
    [[nodiscard]] const Path& pathOf(const Unfolded& step) const { return m_paths[step.paths.front()]; }

    void unfold()
    {
        m_unfoldedOf.assign(m_paths.size(), &m_root);
        m_root.paths = {Paths::record};
        for (const PathId id : m_paths.inTreeOrder()) {
            const Path& path = m_paths[id];
            if (path.depth == 0)
                continue;
            Unfolded* parent = m_unfoldedOf[path.parent];
            const bool isPair = path.kind == StepKind::Pair;
            Unfolded& step = m_steps[{parent, isPair ? StepKind::Named : path.kind, path.name}];
            if (step.paths.empty())
                parent->children.push_back(&step);
            step.parent = parent;
            step.paths.push_back(id);
            step.isList = step.isList || path.isList || isPair || path.kind == StepKind::Member || m_lists.contains(id);
            m_unfoldedOf[id] = &step;
        }
        spell(m_root);
    }

    void spell(const Unfolded& parent) const
    {
        for (Unfolded* child : parent.children) {
            const Path& path = pathOf(*child);
            const bool isPair = path.kind == StepKind::Pair;
            child->text =
                parent.text + '/' +
                (isPair ? spellName(m_profile.pathIndex->tape().names()[path.name]) : std::string(path.step)) +
                (child->isList ? "[*]" : "");
            spell(*child);
        }
    }

    /// Null if the data has no such route, or has it only through pairs of their own.
    [[nodiscard]] const Unfolded* follow(const Unfolded& item, std::span<const NameId> route) const
    {
        const Unfolded* at = &item;
        for (const NameId name : route) {
            const auto child = m_steps.find({at, StepKind::Named, name});
            if (child == m_steps.end() || child->second.fold != nullptr)
                return nullptr;
            at = &child->second;
        }
        return at;
    }

    /// The item, or the list that its value repeats in.
    [[nodiscard]] const Unfolded* rowOf(const Unfolded& item) const
    {
        for (const std::vector<NameId>& route : item.fold->values) {
            for (const Unfolded* at = follow(item, route); at != nullptr && at != &item; at = at->parent) {
                if (at->isList)
                    return at;
            }
        }
        return &item;
    }

    /// None if a list lies in between, so that a row could have several such values.
    [[nodiscard]] std::optional<FieldRoute> routeFrom(const Unfolded& row, const Unfolded* field) const
    {
        const std::vector<const Unfolded*> chain = chainTo(&row);
        FieldRoute route;
        for (; std::ranges::find(chain, field) == chain.end(); field = field->parent) {
            if (field->isList)
                return std::nullopt;
            route.names.insert(route.names.begin(), pathOf(*field).name);
        }
        route.depth = pathOf(*field).depth;
        return route;
    }

    /// Calls `use` with the statistics of each of a step's paths that occurs.
    template <typename Use>
    void forEachStats(const Unfolded& step, const Use& use) const
    {
        for (const PathId path : step.paths) {
            if (const PathStats* stats = m_profile.inventory.find(allTypes, path))
                use(*stats);
        }
    }

    /// The value of the first of `fields` that a row has.
    [[nodiscard]] Column fieldColumn(const Unfolded& row, const std::vector<const Unfolded*>& fields,
                                     std::string name) const
    {
        Column column{std::move(name), ColumnRole::Field};
        SharedColumnType type;
        for (const Unfolded* field : fields) {
            std::optional<FieldRoute> route = field != nullptr ? routeFrom(row, field) : std::nullopt;
            if (!route)
                continue;
            if (column.routes.empty())
                column.indexedPath = field->text;
            column.routes.push_back(std::move(*route));
            forEachStats(*field, [&](const PathStats& stats) { type.add(&stats); });
        }
        column.type = type.type();
        return column;
    }

    [[nodiscard]] Column stepColumn(const Unfolded& step, ColumnRole role, std::string name) const
    {
        Column column{.name = std::move(name),
                      .role = role,
                      .path = step.paths.front(),
                      .type = {DataType::Text},
                      .indexedPath = step.text};
        column.depth = pathOf(step).depth;
        for (const PathId id : step.paths) {
            const Path& path = m_paths[id];
            const PathStats* keys = path.keyPath ? m_profile.inventory.find(allTypes, *path.keyPath) : nullptr;
            const std::string_view text = role == ColumnRole::PairLabel ? path.label : path.pairName;
            column.type.maxBytes =
                std::max(column.type.maxBytes,
                         keys != nullptr ? keys->dataType.maxBytes : static_cast<std::uint32_t>(text.size()));
        }
        return column;
    }

    /// A view with the columns that say which item of which pair a row is.
    [[nodiscard]] View startView(const Unfolded& item, const Unfolded& row) const
    {
        View view = bareView(m_profile, ViewKind::Pairs, allTypes, row.paths.front());
        Namer namer = namerFor(view);
        std::vector<Column> names;
        for (const Unfolded* step : chainTo(&row)) {
            const std::string& element = m_words.element(step->paths.front());
            if (step->isList) {
                view.columns.push_back(ordinalColumn(m_profile, step->paths.front(), namer.claim(element, "_ordinal")));
                view.columns.back().indexedPath = step->text;
            }
            if (step == &item) {
                names.push_back(stepColumn(item, ColumnRole::PairName, "name"));
                names.push_back(stepColumn(item, ColumnRole::PairLabel, "label"));
            } else if (step->fold != nullptr) {
                names.push_back(stepColumn(*step, ColumnRole::PairName, namer.claim(element, "_name")));
            } else if (pathOf(*step).kind == StepKind::Member) {
                names.push_back(stepColumn(*step, ColumnRole::MapKey, namer.claim(element, "_key")));
            }
        }
        view.identifyingColumns = static_cast<std::uint32_t>(view.columns.size());
        std::ranges::move(names, std::back_inserter(view.columns));
        return view;
    }

    /// Collects `step` and what lies below it short of any list, as far as they have values.
    void collectFields(const Unfolded& step, std::vector<const Unfolded*>& fields) const
    {
        bool isNeeded = false;
        forEachStats(step, [&](const PathStats& stats) {
            isNeeded = isNeeded || needsColumn(m_paths, stats) || m_paths[stats.path].isBookkeeping;
        });
        if (isNeeded)
            fields.push_back(&step);
        for (const Unfolded* child : step.children) {
            if (!child->isList && pathOf(*child).kind != StepKind::Key)
                collectFields(*child, fields);
        }
    }

    [[nodiscard]] std::vector<NameRequest::Word> wordsBelow(const Unfolded& above, const Unfolded& step) const
    {
        std::vector<NameRequest::Word> words;
        for (const Unfolded* at = &step; at != &above; at = at->parent)
            words.insert(words.begin(), m_words.elementWord(at->paths.front()));
        return words;
    }

    void finish(View view, const Unfolded& item, const Unfolded& row, const Unfolded& subject,
                const std::vector<const Unfolded*>& fields)
    {
        std::vector<NameRequest> requests;
        for (const Unfolded* field : fields) {
            const Unfolded& above = field == &subject ? *subject.parent : subject;
            requests.push_back(
                {wordsBelow(above, *field), wordsBelow(*item.parent, *field), field->text, pathOf(*field).isAttribute});
        }
        addShortNames(requests);
        std::vector<std::string> names = namerFor(view).name(requests);
        for (std::size_t at = 0; at < fields.size(); ++at) {
            view.columns.push_back(fieldColumn(row, {fields[at]}, std::move(names[at])));
            view.columns.back().path = fields[at]->paths.front();
        }
        view.subject = subject.paths.front();
        view.rowCount = countRows(m_profile, view);

        NameRequest name{wordsBelow(*item.parent, subject), wordsBelow(m_root, subject), subject.text};
        for (auto* words : {&name.words, &name.fullWords}) {
            NameRequest::Word& ofItem = (*words)[words->size() - 1 - (pathOf(subject).depth - pathOf(item).depth)];
            ofItem.text += "_pairs";
            ofItem.isPinned = true;
            words->insert(words->begin(), {"v", true});
        }
        m_drafts.push_back({std::move(view), std::move(name)});
    }

    void draftPairs(const Unfolded& item, const Unfolded& row)
    {
        View view = startView(item, row);
        if (&row != &item)
            view.itemDepth = pathOf(item).depth;

        std::vector<const Unfolded*> values;
        bool hasNumbers = false;
        bool hasAmounts = false;
        for (const std::vector<NameId>& route : item.fold->values) {
            if (const Unfolded* value = follow(item, route)) {
                values.push_back(value);
                forEachStats(*value, [&](const PathStats& stats) {
                    hasNumbers |= stats.columnType.isNumeric();
                    hasAmounts |= stats.columnType.hasUnit;
                });
            }
        }
        view.columns.push_back(fieldColumn(row, values, "value"));
        if (hasNumbers) {
            Column number = fieldColumn(row, values, "number");
            number.role = ColumnRole::FieldNumber;
            number.type = {DataType::Double};
            view.columns.push_back(std::move(number));
        }
        if (hasAmounts) {
            Column& ofNumber = view.columns.emplace_back(fieldColumn(row, values, "number_unit"));
            ofNumber.role = ColumnRole::FieldNumber;
            ofNumber.derivation = Derivation::Unit;
        }
        const Unfolded* unit = item.fold->unit ? follow(item, *item.fold->unit) : nullptr;
        const Unfolded* language = item.fold->language ? follow(item, *item.fold->language) : nullptr;
        view.columns.push_back(fieldColumn(row, {unit}, "unit"));
        view.columns.push_back(fieldColumn(row, {language}, "language"));

        std::vector<const Unfolded*> fields;
        collectFields(item, fields);
        if (&row != &item)
            collectFields(row, fields);
        // Of several fields that can hold the value, `value` shows only one, so each keeps its own column.
        std::erase_if(fields, [&](const Unfolded* field) {
            return field == unit || field == language || (values.size() == 1 && field == values.front());
        });
        finish(std::move(view), item, row, item, fields);
    }

    void draftInnerLists(const Unfolded& item, const Unfolded& parent, const Unfolded* served)
    {
        for (const Unfolded* child : parent.children) {
            if (child->fold != nullptr)
                continue;
            if (child->isList && child != served) {
                std::vector<const Unfolded*> fields;
                collectFields(*child, fields);
                if (!fields.empty() || pathOf(*child).kind == StepKind::Member)
                    finish(startView(item, *child), item, *child, *child, fields);
            }
            draftInnerLists(item, *child, served);
        }
    }

    const Profile& m_profile;
    const Paths& m_paths;
    const PathWords& m_words;
    const std::set<PathId>& m_lists;
    Unfolded m_root;
    std::map<std::tuple<const Unfolded*, StepKind, NameId>, Unfolded> m_steps;
    IdVector<PathId, Unfolded*> m_unfoldedOf;
    std::vector<Unfolded*> m_items;
    std::vector<ViewDraft> m_drafts;
};

} // namespace

std::vector<ViewDraft> draftLongViews(const Profile& profile, const PathWords& words, const std::set<PathId>& lists)
{
    return LongViews(profile, words, lists).draft();
}

} // namespace pathlens
