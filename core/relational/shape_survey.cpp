#include "core/base/text.h"
#include "core/profile/paths/path_index.h"
#include "core/relational/cell_text.h"
#include "core/relational/shape_graph.h"
#include "core/schema/data_types.h"
#include "core/xsd/xsd.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

namespace pathlens {
namespace {

constexpr std::uint32_t digitsOfALong = 19;

bool endsInZone(std::string_view text)
{
    constexpr std::size_t offset = 6; // +01:00
    const std::size_t size = text.size();
    return text.ends_with('Z') ||
           (size > offset && text[size - 3] == ':' && (text[size - offset] == '+' || text[size - offset] == '-'));
}

bool holdsElements(const XsdType& type)
{
    return std::ranges::any_of(type.fields, [](const XsdField& field) { return !field.isAttribute; });
}

KeyStep stepOfField(const XsdField& field)
{
    return {StepKind::Named, field.isAttribute ? Role::Attribute : Role::Child, field.name.uri, field.name.local};
}

/// What the data has shown of one shape.
struct Sightings {
    std::optional<XsdTypeId> type;
    bool isClosed = false;       ///< Its edges are the XSD's, and the data adds none.
    bool allowsAnything = false; ///< It lies under a wildcard, with no declaration.
    std::array<std::uint32_t, 8> kinds{};
    std::uint32_t zoned = 0;
    SharedColumnType columnType;
    PathId lastPath = PathIndex::noPath; ///< The last that `columnType` has taken in.
    std::vector<NodeId> lastParents;     ///< By edge.

    [[nodiscard]] std::uint32_t count(Kind kind) const { return kinds.at(indexOf(kind)); }
    [[nodiscard]] std::uint32_t texts() const { return count(Kind::Text) + count(Kind::Number) + count(Kind::Boolean); }
};

ColumnType declaredColumnType(const XsdValue& value, const Sightings& seen)
{
    ColumnType type{value.dataType};
    switch (value.dataType) {
    case DataType::Integer:
        type.integerDigits = value.totalDigits.value_or(digitsOfALong);
        type.type = type.integerDigits > digitsOfALong ? DataType::Decimal : DataType::Integer;
        break;
    case DataType::Decimal:
        type.integerDigits = value.totalDigits.value_or(openDigits);
        type.fractionDigits = value.fractionDigits.value_or(value.totalDigits.value_or(openDigits));
        break;
    case DataType::Date:
    case DataType::Time:
    case DataType::Timestamp:
    case DataType::TimestampTz:
        // XSD allows a zone on each of these or not, value by value. No SQL type does.
        if (value.dataType != DataType::Date && value.dataType != DataType::Time && seen.zoned == seen.texts())
            type.type = seen.zoned > 0 ? DataType::TimestampTz : value.dataType;
        else if (seen.zoned > 0)
            return {DataType::Text};
        type.fractionDigits = type.type == DataType::Date ? 0 : openDigits;
        break;
    default:
        break;
    }
    return type;
}

RelationalColumn declaredColumn(const XsdType& type, const XsdValue& value, const Sightings& seen)
{
    constexpr std::uint32_t bytesOfACharacter = 4;
    constexpr std::uint32_t longestLimit = 1U << 28U;
    RelationalColumn column;
    column.type = declaredColumnType(value, seen);
    column.declaredType = type.name.local.empty() ? value.builtIn : type.name.local;
    column.comment = describeType(type);
    if (value.isList)
        return column;
    column.enumeration = value.enumeration;
    if (column.type.type != DataType::Text)
        return column;
    for (const std::string& allowed : column.enumeration)
        column.type.maxBytes = std::max(column.type.maxBytes, static_cast<std::uint32_t>(allowed.size()));
    if (value.maxLength && *value.maxLength <= longestLimit && !value.builtIn.ends_with("Binary")) {
        column.maxLength = value.maxLength;
        column.type.maxBytes = *value.maxLength * bytesOfACharacter;
    }
    return column;
}

/// Builds the graph. It follows names and not the profile's paths, so the items of a fold of pairs are one list.
class ShapeSurvey {
public:
    ShapeSurvey(const Profile* profile, const Xsd* xsd, const RelationalOptions& options, const Job& job)
        : m_profile(profile), m_xsd(xsd), m_options(options), m_job(job)
    {
    }

    ShapeGraph run()
    {
        addShape({});
        if (m_options.source == ModelSource::Xsd) {
            for (const std::size_t root : m_xsd->roots)
                addDeclaredEdge(ShapeGraph::top, m_xsd->elements[root], true);
            spellOutTypes();
        }
        if (m_profile != nullptr) {
            m_pathIndex = m_profile->pathIndex.get();
            visitChildren(noNode, m_pathIndex->tape().size(), ShapeGraph::top);
        }
        for (const NodeShapeId id : IdRange<NodeShapeId>(m_graph.shapes.size()))
            settleValue(m_graph.shapes[id], m_seen[id]);
        return std::move(m_graph);
    }

private:
    /// The parent of the documents. Its first child is node 0, as the arithmetic wraps.
    static constexpr NodeId noNode = 0xFFFFFFFF;
    static constexpr NodeId neverSeen = noNode - 1;

    struct Visit {
        NodeId node;
        NodeShapeId shape;
    };

    NodeShapeId addShape(std::optional<XsdTypeId> type)
    {
        NodeShape shape;
        if (type) {
            const XsdType& declared = m_xsd->types[*type];
            shape.typeName = declared.name.local;
            shape.isComplex = declared.isComplex;
        }
        m_seen.add({.type = type});
        return m_graph.shapes.add(std::move(shape));
    }

    std::size_t addEdge(NodeShapeId parent, ShapeEdge edge)
    {
        std::vector<ShapeEdge>& edges = m_graph.shapes[parent].edges;
        m_edgeOfStep[std::pair(parent, edge.step)] = edges.size();
        m_seen[parent].lastParents.push_back(neverSeen);
        edges.push_back(std::move(edge));
        return edges.size() - 1;
    }

    static ShapeEdge edgeOf(const XsdField& field, NodeShapeId target)
    {
        return {.step = stepOfField(field),
                .target = target,
                .repeats = field.maxOccurs > 1,
                .isRequired = field.minOccurs > 0 && !field.isNillable,
                .documentation = field.documentation};
    }

    NodeShapeId closedShape(XsdTypeId type)
    {
        const auto [found, isNew] = m_shapeOfType.try_emplace(type);
        if (isNew) {
            found->second = addShape(type);
            m_seen.back().isClosed = true;
            m_unspelled.push_back(found->second);
        }
        return found->second;
    }

    void addDeclaredEdge(NodeShapeId parent, const XsdField& field, bool isOwn)
    {
        ShapeEdge edge = edgeOf(field, {});
        if (const auto known = m_edgeOfStep.find({parent, edge.step}); known != m_edgeOfStep.end()) {
            m_graph.shapes[parent].edges[known->second].repeats |= edge.repeats;
            return;
        }
        edge.target = closedShape(field.type);
        edge.isRequired &= isOwn;
        edge.mayBeNil = field.isNillable;
        addEdge(parent, std::move(edge));
    }

    /// Gives each closed shape the fields of its type, and of all that `xsi:type` may put in its place.
    void spellOutTypes()
    {
        while (!m_unspelled.empty()) {
            m_job.throwIfCancelled();
            const NodeShapeId id = m_unspelled.back();
            m_unspelled.pop_back();
            const XsdType& type = m_xsd->types[*m_seen[id].type];
            m_graph.shapes[id].hasWildcard = !type.anyElements.empty() || !type.anyAttributes.empty();
            if (type.isComplex && !type.derived.empty()) {
                const NodeShapeId text = addShape({});
                addEdge(id, {.step = {StepKind::Named, Role::Attribute, std::string(instanceNamespace), "type"},
                             .target = text,
                             .isRequired = false});
            }
            for (const XsdField& field : type.fields)
                addDeclaredEdge(id, field, true);
            for (const XsdTypeId derived : type.derived) {
                for (const XsdField& field : m_xsd->types[derived].fields)
                    addDeclaredEdge(id, field, false);
            }
        }
    }

    struct Declaration {
        const XsdField* field = nullptr;
        bool isOwn = false; ///< Of the parent's very type, so that its least count holds.
        bool isAllowed = false;
    };

    [[nodiscard]] Declaration declarationOf(NodeShapeId parent, const Name& name, bool isRecord) const
    {
        if (m_xsd == nullptr)
            return {.isAllowed = true};
        const Sightings& seen = m_seen[parent];
        bool isAllowed = seen.allowsAnything || name.uri == instanceNamespace;
        const auto search = [&](XsdTypeId id) {
            const XsdType& type = m_xsd->types[id];
            isAllowed |= std::ranges::any_of(name.role == Role::Attribute ? type.anyAttributes : type.anyElements,
                                             [&](const XsdWildcard& any) { return any.allows(name.uri); });
            return type.find(name);
        };
        if (seen.type) {
            if (const XsdField* field = search(*seen.type))
                return {field, true, true};
            for (const XsdTypeId derived : m_xsd->types[*seen.type].derived) {
                if (const XsdField* field = search(derived))
                    return {field, false, true};
            }
        }
        const bool mayBeGlobal = isAllowed || parent == ShapeGraph::top || (isRecord && !seen.type);
        const XsdField* global = mayBeGlobal && name.role == Role::Child ? m_xsd->findElement(name) : nullptr;
        return {global, false, isAllowed || global != nullptr};
    }

    /// The shape for a new edge: one that is there already where the data recurs, or where reuse asks for it.
    NodeShapeId targetFor(NodeId node, const XsdField* field, bool isRecord)
    {
        if (field != nullptr && m_options.source == ModelSource::Xsd) {
            const NodeShapeId closed = closedShape(field->type);
            spellOutTypes();
            return closed;
        }
        const XsdType* type = field != nullptr ? &m_xsd->types[field->type] : nullptr;
        const bool isGroup = type != nullptr && holdsElements(*type);
        if (type != nullptr && m_options.reuses && (isGroup || (type->isComplex && field->maxOccurs > 1))) {
            const auto [found, isNew] = m_shapeOfType.try_emplace(field->type);
            if (isNew)
                found->second = addShape(field->type);
            return found->second;
        }
        const Tape& tape = m_pathIndex->tape();
        for (const Visit& ancestor : m_ancestors) {
            const bool recurs = type != nullptr ? isGroup && m_seen[ancestor.shape].type == field->type
                                                : isRecord && m_pathIndex->pathOf(ancestor.node) == Paths::record &&
                                                      tape[ancestor.node].name() == tape[node].name();
            if (recurs)
                return ancestor.shape;
        }
        return addShape(field != nullptr ? std::optional(field->type) : std::nullopt);
    }

    /// None for a child that a closed shape does not allow.
    std::optional<std::size_t> edgeFor(NodeShapeId parent, NodeId node)
    {
        const NameId id = m_pathIndex->tape()[node].name();
        if (const auto known = m_edgeOfName.find({parent, id}); known != m_edgeOfName.end())
            return known->second;
        const Name name = m_pathIndex->tape().names()[id];
        const bool isRecord = m_pathIndex->pathOf(node) == Paths::record;
        const Declaration declared = declarationOf(parent, name, isRecord);
        const bool isMember = declared.field == nullptr && name.role == Role::Child && parent != ShapeGraph::top &&
                              m_pathIndex->paths()[m_pathIndex->pathOf(node)].keyPath;
        KeyStep step{isMember ? StepKind::Member : StepKind::Named, name.role, std::string(name.uri),
                     isMember ? "" : std::string(name.local)};

        std::size_t at = 0;
        if (const auto known = m_edgeOfStep.find({parent, step}); known != m_edgeOfStep.end()) {
            at = known->second;
        } else if (m_seen[parent].isClosed) {
            return std::nullopt;
        } else {
            const NodeShapeId target = targetFor(node, declared.field, isRecord);
            ShapeEdge edge = declared.field != nullptr ? edgeOf(*declared.field, target)
                                                       : ShapeEdge{std::move(step), target, isMember};
            edge.isRequired &= declared.isOwn || m_xsd == nullptr;
            edge.isUndeclared = !declared.isAllowed;
            if (const Path& path = m_pathIndex->paths()[m_pathIndex->pathOf(node)]; path.kind == StepKind::Named)
                edge.shown = path.step;
            m_seen[target].allowsAnything |= declared.isAllowed && declared.field == nullptr;
            at = addEdge(parent, std::move(edge));
        }
        // A map's names can number millions.
        if (!isMember)
            m_edgeOfName[{parent, id}] = at;
        return at;
    }

    /// Notes a child on its edge. False if there is nothing more to learn from it.
    bool noteChild(NodeId parentNode, NodeShapeId parent, std::size_t at, NodeId child)
    {
        if (m_seen[parent].isClosed)
            return true;
        const Tape& tape = m_pathIndex->tape();
        const PathId path = m_pathIndex->pathOf(child);
        ShapeEdge& edge = m_graph.shapes[parent].edges[at];
        edge.isRecord |= path == Paths::record;
        edge.repeats |= std::exchange(m_seen[parent].lastParents[at], parentNode) == parentNode ||
                        tape[child].has(Node::inArray) || m_pathIndex->paths()[path].kind == StepKind::Pair;
        const bool isNone = parent != ShapeGraph::top && !edge.step.isMember() && standsForNoItems(tape, child);
        edge.mayBeNil |= isNone;
        return !isNone;
    }

    [[nodiscard]] bool isLeftOut(NodeId node) const
    {
        const PathId path = m_pathIndex->pathOf(node);
        return path == PathIndex::noPath || (path == Paths::record && !m_pathIndex->isRecursive() &&
                                             !m_profile->includes(m_pathIndex->recordOf(node)));
    }

    void visitChildren(NodeId node, NodeId end, NodeShapeId shape)
    {
        // All children are counted before any is entered, since one of them may lead to this shape again.
        const Tape& tape = m_pathIndex->tape();
        const std::size_t first = m_pending.size();
        for (NodeId child = node + 1; child < end; child = tape[child].end) {
            if (const std::optional<std::size_t> at = isLeftOut(child) ? std::nullopt : edgeFor(shape, child);
                at && noteChild(node, shape, *at, child))
                m_pending.push_back({child, m_graph.shapes[shape].edges[*at].target});
        }
        for (std::size_t next = first; next < m_pending.size(); ++next) {
            const Visit visit = m_pending[next];
            noteValue(visit);
            if (tape[visit.node].end == visit.node + 1)
                continue;
            m_job.throwIfCancelled();
            m_ancestors.push_back(visit);
            visitChildren(visit.node, tape[visit.node].end, visit.shape);
            m_ancestors.pop_back();
        }
        m_pending.resize(first);
    }

    void noteValue(const Visit& visit)
    {
        const Tape& tape = m_pathIndex->tape();
        const Value value = tape.value(visit.node);
        const PathId path = m_pathIndex->pathOf(visit.node);
        Sightings& seen = m_seen[visit.shape];
        if (value.kind != Kind::Group && std::exchange(seen.lastPath, path) != path)
            seen.columnType.add(m_profile->inventory.find(allTypes, path));
        if (m_profile->placeholders.includes(path, value))
            return;
        ++seen.kinds.at(indexOf(value.kind));
        if (value.hasText() && seen.type && m_xsd->types[*seen.type].value)
            seen.zoned += endsInZone(trimmed(value.text)) ? 1 : 0;
    }

    void settleValue(NodeShape& shape, const Sightings& seen) const
    {
        const XsdType* type = seen.type ? &m_xsd->types[*seen.type] : nullptr;
        const bool isLeaf = shape.edges.empty() && seen.count(Kind::Group) == 0;
        if (seen.columnType.isCast()) {
            shape.value.emplace().type = seen.columnType.type();
        } else if (type != nullptr && type->value && (seen.isClosed || isLeaf || seen.texts() > 0)) {
            shape.value = declaredColumn(*type, *type->value, seen);
        } else if (!seen.isClosed && (seen.texts() > 0 || (isLeaf && type == nullptr))) {
            shape.value.emplace().type = seen.columnType.type();
            shape.value->isUndeclared = type != nullptr;
        }
        if (shape.value) {
            shape.value->kind = std::max({Kind::Text, Kind::Number, Kind::Boolean},
                                         [&](Kind one, Kind other) { return seen.count(one) < seen.count(other); });
        }
        if (seen.isClosed) {
            // An element that can hold nothing says something by being there.
            shape.hasOtherKinds = !shape.value && shape.edges.empty();
            return;
        }
        const bool holdsEmpty =
            shape.value && shape.value->type.type == DataType::Text && shape.value->enumeration.empty();
        shape.hasOtherKinds = (shape.value && seen.count(shape.value->kind) != seen.texts()) ||
                              (!holdsEmpty && seen.count(Kind::Empty) > 0) ||
                              seen.count(Kind::Null) + seen.count(Kind::EmptyList) + seen.count(Kind::EmptyGroup) > 0;
    }

    const Profile* m_profile;
    const Xsd* m_xsd;
    const RelationalOptions& m_options;
    const Job& m_job;
    const PathIndex* m_pathIndex = nullptr;

    ShapeGraph m_graph;
    IdVector<NodeShapeId, Sightings> m_seen;
    std::map<std::pair<NodeShapeId, KeyStep>, std::size_t> m_edgeOfStep;
    absl::flat_hash_map<std::pair<NodeShapeId, NameId>, std::size_t> m_edgeOfName;
    absl::flat_hash_map<XsdTypeId, NodeShapeId> m_shapeOfType;
    std::vector<NodeShapeId> m_unspelled;
    std::vector<Visit> m_ancestors;
    std::vector<Visit> m_pending;
};

} // namespace

ShapeGraph surveyShapes(const Profile* profile, const Xsd* xsd, const RelationalOptions& options, const Job& job)
{
    return ShapeSurvey(profile, xsd, options, job).run();
}

} // namespace pathlens
