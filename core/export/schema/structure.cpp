#include "core/export/schema/structure.h"

#include "core/base/text.h"
#include "core/profile/paths/path_index.h"
#include "core/read/libxml.h"
#include "core/validation/checker.h"

#include <absl/container/flat_hash_map.h>
#include <libxml/xmlschemastypes.h>

#include <mutex>

namespace pathlens::inferred {
namespace {

constexpr NameId everyMember{0xFFFFFFFF};
constexpr std::size_t noSlot = ~std::size_t{0};

DataType commonTextType(DataType one, DataType other)
{
    if (one == DataType::Group || one == other)
        return other;
    return ColumnType{one}.isNumeric() && ColumnType{other}.isNumeric() ? std::max(one, other) : DataType::Text;
}

class StructureReader {
public:
    StructureReader(const Profile& profile, Language language, const Job& job)
        : m_profile(profile), m_pathIndex(*profile.pathIndex), m_tape(m_pathIndex.tape()), m_language(language),
          m_job(job)
    {
        initLibxml();
        static std::once_flag once;
        std::call_once(once, [] { xmlSchemaInitTypes(); });
        m_facts.resize(profile.paths().size());
        for (const VariantRule& rule : profile.rules) {
            m_facts[rule.feature].isVariant = true;
            if (rule.selector)
                m_facts[*rule.selector].isSelector = true;
        }
        if (profile.typePath)
            m_facts[*profile.typePath].isSelector = true;
        for (const PathId path : profile.paths().ids()) {
            const std::span<const PathStats> holders = profile.inventory.byType(path);
            m_facts[path].isVariant |=
                holders.size() < profile.types.size() && std::ranges::any_of(holders, [](const PathStats& stats) {
                    return stats.pathClass == PathClass::Required && !stats.isWeak();
                });
            const PathStats* stats = profile.inventory.find(allTypes, path);
            if (stats != nullptr && stats->dataType.type != DataType::Group)
                m_facts[path].type = stats->dataType.type;
        }
    }

    Structure read()
    {
        m_structure.all = std::make_unique<std::deque<InferredShape>>();
        m_structure.top = &m_structure.all->emplace_back();
        for (NodeId root = 0; root < m_tape.size(); root = m_tape[root].end) {
            if (isWanted(root))
                addChild(*m_structure.top, m_structure.top->count++, root);
        }
        return std::move(m_structure);
    }

private:
    struct PathFacts {
        DataType type = DataType::Text;
        bool isVariant = false;
        bool isSelector = false;
    };

    [[nodiscard]] bool isWanted(NodeId node) const
    {
        return m_pathIndex.pathOf(node) != Paths::record || m_profile.includes(m_pathIndex.recordOf(node));
    }

    [[nodiscard]] PathFacts factsOf(NodeId node) const
    {
        const PathId path = m_pathIndex.pathOf(node);
        return path == PathIndex::noPath ? PathFacts() : m_facts[path];
    }

    [[nodiscard]] bool isMapMember(NodeId node) const
    {
        const PathId path = m_pathIndex.pathOf(node);
        return m_language == Language::JsonSchema && path != PathIndex::noPath && m_tape[node].name() != Names::item &&
               m_pathIndex.paths()[path].keyPath.has_value();
    }

    std::size_t addChild(InferredShape& parent, std::uint32_t instance, NodeId node)
    {
        const bool isMember = isMapMember(node);
        const NameId name = m_tape[node].name();
        const auto [entry, isNew] = m_slots.try_emplace({&parent, isMember ? everyMember : name}, parent.slots.size());
        const std::size_t place = entry->second;
        if (isNew)
            parent.slots.push_back({.name = name,
                                    .role = m_tape.names()[name].role,
                                    .shape = &m_structure.all->emplace_back(),
                                    .isMember = isMember});
        Slot& slot = parent.slots[place];
        // A stated type can hold itself, so that an inner instance may have come between.
        const auto position = !slot.holders.empty() && slot.holders.back() >= instance
                                  ? std::ranges::lower_bound(slot.holders, instance)
                                  : slot.holders.end();
        if (position != slot.holders.end() && *position == instance)
            slot.repeats = true;
        else
            slot.holders.insert(position, instance);
        const bool isXmlList = slot.repeats && !isMember && m_tape.sourceOf(node).format == Format::Xml;
        (m_tape[node].has(Node::inArray) || isXmlList ? slot.isInArray : slot.isAlone) = true;
        slot.isNillable |= m_tape[node].kind() == Kind::Null;
        const PathFacts facts = factsOf(node);
        slot.isVariant |= facts.isVariant;
        if (facts.isSelector && m_language == Language::JsonSchema && m_tape[node].end == node + 1) {
            slot.isSelector = true;
            slot.byValue[{m_tape[node].kind(), m_tape.value(node).text}].push_back(instance);
        }
        InferredShape* shape = slot.shape;
        if (const auto stated = m_language == Language::Xsd ? statedType(m_tape, node) : std::nullopt) {
            slot.statesType = true;
            InferredShape*& shared = m_structure.statedTypes[*stated];
            shape = shared = shared != nullptr ? shared : &m_structure.all->emplace_back();
        }
        addInstance(*shape, node);
        return place;
    }

    void addInstance(InferredShape& shape, NodeId node)
    {
        m_job.throwIfCancelled();
        const std::uint32_t instance = shape.count++;
        const Value value = m_tape.value(node);
        const NodeId end = m_tape[node].end;
        const bool isNil = value.kind == Kind::Null && !m_tape.isQuoted(node);
        if (isNil || value.kind == Kind::EmptyGroup || (end > node + 1 && m_tape[node + 1].name() != Names::item))
            ++shape.objects;
        else
            shape.kinds.insert(value.kind);
        shape.nulls += value.kind == Kind::Null ? 1 : 0;
        shape.hasBlank |= !value.hasText() && value.kind != Kind::Null;
        shape.hasFraction |= value.kind == Kind::Number && value.text.find_first_of(".eE") != std::string_view::npos;
        if (value.hasText() && shape.textType != DataType::Text)
            shape.textType = commonTextType(shape.textType, typeOfText(value.text, factsOf(node).type));

        std::size_t previous = noSlot;
        for (NodeId child = node + 1; child < end; child = m_tape[child].end) {
            if (m_tape[child].name() == Names::text || !isWanted(child))
                continue;
            const std::size_t place = addChild(shape, instance, child);
            if (m_language == Language::JsonSchema || shape.slots[place].role != Role::Child)
                continue;
            if (previous != noSlot && previous != place)
                shape.slots[previous].next.insert(place);
            previous = place;
        }
    }

    /// The column's type, if libxml2 reads the text as one: Pathlens knows more spellings than XSD.
    DataType typeOfText(std::string_view text, DataType columnType)
    {
        if (columnType == DataType::Text || (!ColumnType{columnType}.isNumeric() && trimmed(text) != text))
            return DataType::Text;
        const auto bytes = [](const char* characters) { return reinterpret_cast<const xmlChar*>(characters); };
        xmlSchemaTypePtr& type = m_builtIns[columnType];
        if (type == nullptr)
            type =
                xmlSchemaGetPredefinedType(bytes(builtInName(columnType)), bytes("http://www.w3.org/2001/XMLSchema"));
        m_text = trimmed(text);
        if (xmlSchemaValidatePredefinedType(type, bytes(m_text.c_str()), nullptr) != 0)
            return DataType::Text;
        return columnType == DataType::TimestampTz ? DataType::Timestamp : columnType;
    }

    const Profile& m_profile;
    const PathIndex& m_pathIndex;
    const Tape& m_tape;
    Language m_language;
    const Job& m_job;
    IdVector<PathId, PathFacts> m_facts;
    absl::flat_hash_map<std::pair<const InferredShape*, NameId>, std::size_t> m_slots;
    std::map<DataType, xmlSchemaTypePtr> m_builtIns;
    std::string m_text;
    Structure m_structure;
};

} // namespace

bool implies(const Instances& some, const Instances& others)
{
    return some.size() <= others.size() && std::ranges::all_of(some, [&](std::uint32_t instance) {
               return std::ranges::binary_search(others, instance);
           });
}

bool excludes(const Instances& some, const Instances& others)
{
    if (some.size() > others.size())
        return excludes(others, some);
    return std::ranges::none_of(some,
                                [&](std::uint32_t instance) { return std::ranges::binary_search(others, instance); });
}

Structure readStructure(const Profile& profile, Language language, const Job& job)
{
    return StructureReader(profile, language, job).read();
}

const char* builtInName(DataType type)
{
    switch (type) {
    case DataType::Boolean:
        return "boolean";
    case DataType::Integer:
        return "integer";
    case DataType::Decimal:
        return "decimal";
    case DataType::Double:
        return "double";
    case DataType::Date:
        return "date";
    case DataType::Time:
        return "time";
    case DataType::Timestamp:
    case DataType::TimestampTz:
        return "dateTime";
    default:
        return "string";
    }
}

} // namespace pathlens::inferred
