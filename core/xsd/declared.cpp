#include "core/xsd/declared.h"

#include "core/base/text.h"
#include "core/profile/paths/path_index.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <set>

namespace pathlens {
namespace {

Error mismatchOf(const Name& found, const XsdField& declared, Place place = {})
{
    const auto spelled = [](std::string_view uri) {
        return uri.empty() ? std::string("no namespace") : fmt::format("the namespace '{}'", uri);
    };
    return Error(fmt::format("the data has '{}' in {}, but the XSD declares it in {}", found.local, spelled(found.uri),
                             spelled(declared.name.uri)),
                 "Use the XSD that belongs to this version of the data, or make the namespaces agree",
                 std::move(place));
}

/// The field of that local name, whatever its namespace.
const XsdField* namesakeIn(const std::vector<XsdField>& fields, const Name& name)
{
    const auto found = std::ranges::find_if(fields, [&](const XsdField& field) {
        return field.name.local == name.local && field.isAttribute == (name.role == Role::Attribute);
    });
    return found == fields.end() ? nullptr : &*found;
}

/// Whether an XSD's description may start at a path: at a document, a record, or on the way between them.
bool canStartAt(const PathIndex& pathIndex, PathId path)
{
    return path == Paths::record || pathIndex.paths()[path].parent == Paths::envelope ||
           std::ranges::binary_search(pathIndex.recordAncestors(), path);
}

/// Follows the nodes rather than the paths: folds, records of several names and `xsi:type` all give one path several
/// declarations.
class XsdComparison {
public:
    XsdComparison(const Profile& profile, std::shared_ptr<const Xsd> xsd)
        : m_profile(profile), m_pathIndex(*profile.pathIndex), m_tape(m_pathIndex.tape()), m_paths(profile.paths()),
          m_xsd(*xsd), m_typeAttribute(m_tape.names().find({Role::Attribute, "type", instanceNamespace})),
          m_uses(m_paths.size())
    {
        m_result.xsd = std::move(xsd);
        m_result.paths.resize(m_paths.size());
        m_result.notes = m_xsd.notes;
        for (const XsdTypeId id : IdRange<XsdTypeId>(m_xsd.types.size()))
            m_typesByName[m_xsd.types[id].name.local].push_back(id);
    }

    Declared run(const Job& job)
    {
        for (NodeId top = 0; top < m_tape.size(); top = m_tape[top].end) {
            m_isJson = m_tape.sourceOf(top).format == Format::Json;
            for (enter(top, {}, nullptr); !m_open.empty();) {
                job.throwIfCancelled();
                visitNextChild();
            }
        }
        for (const PathId id : m_paths.ids())
            judgePresence(id);
        listUnused();
        if (m_mismatch)
            m_result.notes.push_back(*m_mismatch);
        if (!m_hasStarted && !m_profile.records().empty())
            m_result.notes.emplace_back("The XSD declares neither the documents' root elements nor the records.");
        return std::move(m_result);
    }

private:
    /// How the nodes of one path and type use the type's fields.
    struct TypeUse {
        std::uint32_t nodes = 0;
        std::uint32_t nils = 0;
        std::vector<std::uint32_t> holders;
    };

    struct OpenNode {
        NodeId next = 0;
        NodeId end = 0;
        Verdict verdict = Verdict::Outside;
        const XsdType* type = nullptr;
        TypeUse* use = nullptr;
        bool isLoose = false; ///< Namespaces are ignored below it.
        bool isCounted = true;
        std::size_t firstHeld = 0; ///< Where its stretch of `m_held` starts.
    };

    [[nodiscard]] Name nameOf(NodeId node) const { return m_tape.names()[m_tape[node].name()]; }

    void visitNextChild()
    {
        const OpenNode parent = m_open.back();
        if (parent.next == parent.end) {
            m_held.resize(parent.firstHeld);
            m_open.pop_back();
            return;
        }
        const NodeId node = parent.next;
        m_open.back().next = m_tape[node].end;
        if (m_pathIndex.pathOf(node) == PathIndex::noPath)
            return;
        const XsdField* field = parent.type != nullptr ? fieldOf(node, parent) : nullptr;
        if (field != nullptr && parent.use != nullptr) {
            const auto place = static_cast<std::size_t>(field - parent.type->fields.data());
            parent.use->holders[place] += std::exchange(m_held[parent.firstHeld + place], 1) == 0 ? 1 : 0;
        }
        enter(node, parent, field);
    }

    const XsdField* fieldOf(NodeId node, const OpenNode& parent)
    {
        const auto [entry, isNew] = m_fields.try_emplace(std::tuple(parent.type, m_tape[node].name(), parent.isLoose));
        if (isNew) {
            const Name name = nameOf(node);
            entry->second = parent.type->find(name);
            if (entry->second == nullptr && parent.isLoose)
                entry->second = namesakeIn(parent.type->fields, name);
        }
        return entry->second;
    }

    /// A global element, or for a record also a local one.
    const XsdField* startingField(NodeId node, bool isRecord)
    {
        const auto [entry, isNew] = m_starts.try_emplace(std::pair(m_tape[node].name(), isRecord));
        if (!isNew)
            return entry->second;
        const Name name = nameOf(node);
        const XsdField* field = m_xsd.findElement(name);
        if (field == nullptr)
            field = namesakeIn(m_xsd.elements, name);
        for (auto type = m_xsd.types.begin(); isRecord && field == nullptr && type != m_xsd.types.end(); ++type)
            field = type->find(name);
        if (isRecord && name.role == Role::Item && m_xsd.roots.size() == 1)
            field = &m_xsd.elements[m_xsd.roots.front()];
        return entry->second = field;
    }

    void noteMismatch(const Name& name, const XsdField* declared, std::string_view outcome)
    {
        if (!m_mismatch && !m_isJson && declared != nullptr)
            m_mismatch = fmt::format("Namespace mismatch: {}. {}", mismatchOf(name, *declared).cause, outcome);
    }

    /// For a node that its parent's type has no field for. It may still have a global declaration.
    const XsdField* placeStranger(NodeId node, OpenNode& open, const XsdType* parentType)
    {
        const Name name = nameOf(node);
        const PathId path = m_pathIndex.pathOf(node);
        if (name.uri == instanceNamespace) {
            open.verdict = Verdict::Outside;
            return nullptr;
        }
        if (parentType != nullptr) {
            const bool isAllowed =
                std::ranges::any_of(name.role == Role::Attribute ? parentType->anyAttributes : parentType->anyElements,
                                    [&](const XsdWildcard& wildcard) { return wildcard.allows(name.uri); });
            open.verdict = isAllowed ? Verdict::Wildcard : Verdict::Undeclared;
            if (!isAllowed)
                noteMismatch(name, namesakeIn(parentType->fields, name), "It counts as undeclared.");
            return isAllowed ? m_xsd.findElement(name) : nullptr;
        }
        if (open.verdict != Verdict::Outside || !canStartAt(m_pathIndex, path))
            return nullptr;
        const XsdField* field = startingField(node, path == Paths::record);
        if (field == nullptr) {
            open.verdict = path == Paths::record ? Verdict::Undeclared : Verdict::Outside;
            return nullptr;
        }
        m_hasStarted = true;
        open.verdict = Verdict::AsDeclared;
        open.isLoose = m_isJson || field->name.uri != name.uri;
        if (open.isLoose)
            noteMismatch(name, field, "Names are compared without their namespaces.");
        return field;
    }

    void enter(NodeId node, const OpenNode& parent, const XsdField* field)
    {
        const PathId path = m_pathIndex.pathOf(node);
        if (path == PathIndex::noPath)
            return;
        OpenNode open{.next = node + 1,
                      .end = m_tape[node].end,
                      .verdict = field != nullptr ? Verdict::AsDeclared : parent.verdict,
                      .isLoose = parent.isLoose,
                      .isCounted =
                          path == Paths::record ? m_profile.includes(m_pathIndex.recordOf(node)) : parent.isCounted,
                      .firstHeld = m_held.size()};
        if (field == nullptr)
            field = placeStranger(node, open, parent.type);
        DeclaredPath& declared = m_result.paths[path];
        if (open.isCounted)
            declared.verdict = std::max(declared.verdict, open.verdict);
        if (field != nullptr) {
            const XsdTypeId type = instanceType(node).value_or(field->type);
            open.type = &m_xsd.types[type];
            if (open.isCounted) {
                declared.field = declared.field != nullptr ? declared.field : field;
                open.use = &m_uses[path][type];
                if (open.use->nodes++ == 0) {
                    declared.types.push_back(type);
                    open.use->holders.resize(open.type->fields.size());
                }
                open.use->nils += m_tape[node].kind() == Kind::Null ? 1 : 0;
            }
        }
        if (open.next == open.end)
            return;
        m_held.resize(m_held.size() + (open.use != nullptr ? open.use->holders.size() : 0));
        m_open.push_back(open);
    }

    /// What a node's `xsi:type` names. The tape keeps prefixes without their scopes, so they only break ties.
    [[nodiscard]] std::optional<XsdTypeId> instanceType(NodeId node) const
    {
        NodeId at = node + 1;
        for (; m_typeAttribute && at < m_tape[node].end && m_tape[at].name() != m_typeAttribute; at = m_tape[at].end) {
            if (nameOf(at).role != Role::Attribute)
                return std::nullopt;
        }
        if (!m_typeAttribute || at == m_tape[node].end)
            return std::nullopt;
        const auto [prefix, local] = splitQualified(m_tape.value(at).text);
        const auto named = m_typesByName.find(local);
        if (named == m_typesByName.end() || named->first.empty())
            return std::nullopt;
        for (const XsdTypeId id : named->second) {
            if (m_xsd.types[id].name.uri == m_tape.uriAt(node, prefix))
                return id;
        }
        return named->second.front();
    }

    /// An XSD says how often a list occurs, but nothing of a single name in a fold.
    void judgePresence(PathId id)
    {
        DeclaredPath& declared = m_result.paths[id];
        if (declared.verdict != Verdict::AsDeclared || m_paths[id].kind != StepKind::Named)
            return;
        bool isOptional = false;
        bool isEverywhere = true;
        for (const auto& [typeId, use] : m_uses[m_paths[id].parent]) {
            const XsdType& type = m_xsd.types[typeId];
            const XsdField* field = type.find({declared.field->isAttribute ? Role::Attribute : Role::Child,
                                               declared.field->name.local, declared.field->name.uri});
            if (field == nullptr)
                continue;
            const bool isHeldByAll = use.holders[static_cast<std::size_t>(field - type.fields.data())] >=
                                     use.nodes - (field->isAttribute ? 0 : use.nils);
            if (field->minOccurs > 0 && !isHeldByAll)
                declared.verdict = Verdict::Missing;
            isOptional = isOptional || field->minOccurs == 0;
            isEverywhere = isEverywhere && isHeldByAll;
        }
        // A folded item has its name by definition.
        if (isOptional && isEverywhere && !m_paths[id].namesPair)
            declared.verdict = Verdict::AlwaysPresent;
    }

    /// The paths that a fold makes of one element count together, and the first of them gets the list.
    void listUnused()
    {
        IdVector<PathId, PathId> firstAlike(m_paths.size());
        std::map<std::tuple<PathId, bool, NameId>, PathId> firsts;
        std::set<std::tuple<PathId, bool, XsdName>> accounted;
        const auto forEachField = [&](PathId id, const auto& visit) {
            for (const auto& entry : m_uses[id]) {
                const std::vector<XsdField>& fields = m_xsd.types[entry.first].fields;
                for (std::size_t at = 0; at < fields.size(); ++at)
                    visit(fields[at], entry.second.holders[at]);
            }
        };
        for (const PathId id : m_paths.ids()) {
            const Path& path = m_paths[id];
            firstAlike[id] =
                path.depth == 0
                    ? id
                    : firsts.emplace(std::tuple(firstAlike[path.parent], path.kind == StepKind::Key, path.name), id)
                          .first->second;
            forEachField(id, [&](const XsdField& field, std::uint32_t holders) {
                if (holders != 0)
                    accounted.emplace(firstAlike[id], field.isAttribute, field.name);
            });
        }
        for (const PathId id : m_paths.ids()) {
            forEachField(id, [&](const XsdField& field, std::uint32_t holders) {
                if (holders == 0 && accounted.emplace(firstAlike[id], field.isAttribute, field.name).second)
                    m_result.paths[firstAlike[id]].unused.push_back(&field);
            });
        }
    }

    const Profile& m_profile;
    const PathIndex& m_pathIndex;
    const Tape& m_tape;
    const Paths& m_paths;
    const Xsd& m_xsd;
    const std::optional<NameId> m_typeAttribute;
    IdVector<PathId, std::map<XsdTypeId, TypeUse>> m_uses;
    std::map<std::string_view, std::vector<XsdTypeId>> m_typesByName;
    absl::flat_hash_map<std::tuple<const XsdType*, NameId, bool>, const XsdField*> m_fields;
    absl::flat_hash_map<std::pair<NameId, bool>, const XsdField*> m_starts;
    std::vector<OpenNode> m_open;
    std::vector<std::uint8_t> m_held; ///< For each field of each open node, whether a child has been it.
    std::optional<std::string> m_mismatch;
    bool m_isJson = false;
    bool m_hasStarted = false;
    Declared m_result;
};

} // namespace

std::optional<Error> namespaceMismatch(const Xsd& xsd, const PathIndex& pathIndex)
{
    const Tape& tape = pathIndex.tape();
    const std::span<const PathId> roots = pathIndex.paths()[Paths::envelope].children;
    std::vector<PathId> starts(roots.begin(), roots.end());
    starts.insert(starts.end(), pathIndex.recordAncestors().begin(), pathIndex.recordAncestors().end());
    starts.push_back(Paths::record);
    std::optional<Error> mismatch;
    absl::flat_hash_set<NameId> seen;
    for (const PathId path : starts) {
        for (const NodeId node : pathIndex.nodes(path)) {
            if (!seen.insert(tape[node].name()).second || tape.sourceOf(node).format == Format::Json)
                continue;
            const Name name = tape.names()[tape[node].name()];
            if (xsd.findElement(name) != nullptr)
                return std::nullopt;
            if (const XsdField* namesake = namesakeIn(xsd.elements, name); namesake != nullptr && !mismatch)
                mismatch = mismatchOf(name, *namesake, {tape.sourceOf(node).name, tape.line(node)});
        }
    }
    return mismatch;
}

std::string_view verdictName(Verdict verdict)
{
    constexpr std::array<std::string_view, 6> names{
        "", "as declared", "optional, always present", "required, not always present", "wildcard", "undeclared"};
    return names.at(indexOf(verdict));
}

std::size_t Declared::count(Verdict verdict) const
{
    return static_cast<std::size_t>(std::ranges::count(paths, verdict, &DeclaredPath::verdict));
}

std::size_t Declared::unusedCount() const
{
    std::size_t sum = 0;
    for (const DeclaredPath& path : paths)
        sum += path.unused.size();
    return sum;
}

std::shared_ptr<const Declared> compareWithXsd(const Profile& profile, std::shared_ptr<const Xsd> xsd, const Job& job)
{
    return std::make_shared<const Declared>(XsdComparison(profile, std::move(xsd)).run(job));
}

} // namespace pathlens
