#include "core/export/schema/schema.h"
#include "core/export/schema/structure.h"
#include "core/profile/paths/path_index.h"
#include "core/tape/written_name.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace pathlens {
namespace inferred {
namespace {

using SchemaJson = nlohmann::ordered_json;

/// A condition that rests on fewer instances would mostly describe chance.
constexpr std::size_t leastForCondition = 5;

/// What lies deeper goes into a definition of its own, so that the indentation does not grow with the input's depth.
constexpr std::size_t mostNestedLevels = 16;

/// Gathers an object's members. The library's own object searches all names for each new one, and copies all members
/// whenever it grows.
class Members {
public:
    SchemaJson& operator[](const std::string& name)
    {
        const auto [place, isNew] = m_places.try_emplace(name, m_members.size());
        if (isNew)
            m_members.emplace_back(name, nullptr);
        return m_members[place->second].second;
    }

    [[nodiscard]] std::size_t size() const { return m_members.size(); }

    /// Gives `object` a member that has all of these, if there are any.
    void moveInto(SchemaJson& object, const char* name)
    {
        if (m_members.empty())
            return;
        object[name] =
            SchemaJson::object_t(std::make_move_iterator(m_members.begin()), std::make_move_iterator(m_members.end()));
    }

private:
    std::deque<std::pair<std::string, SchemaJson>> m_members;
    absl::flat_hash_map<std::string, std::size_t> m_places;
};

/// One schema for a value of any of the forms, which differ in their `type`.
SchemaJson eitherOf(const std::vector<SchemaJson>& forms)
{
    SchemaJson merged{{"type", SchemaJson::array()}};
    for (const SchemaJson& form : forms) {
        const SchemaJson types = form["type"].is_array() ? form["type"] : SchemaJson::array({form["type"]});
        for (const SchemaJson& type : types) {
            if (std::find(merged["type"].begin(), merged["type"].end(), type) == merged["type"].end())
                merged["type"].push_back(type);
        }
        for (const auto& entry : form.items()) {
            if (entry.key() != "type")
                merged[entry.key()] = entry.value();
        }
    }
    if (merged["type"].size() == 1)
        merged["type"] = SchemaJson(merged["type"].front());
    return merged;
}

class JsonSchemaWriter {
public:
    JsonSchemaWriter(const Tape& tape, bool isPlain) : m_tape(tape), m_isPlain(isPlain) {}

    SchemaJson write(const InferredShape& top)
    {
        SchemaJson forms = SchemaJson::array();
        for (const Slot& root : top.slots) {
            if (root.role != Role::Item) {
                forms.push_back({{"type", "object"},
                                 {"properties", {{keyOf(root), valueOf(*root.shape)}}},
                                 {"required", SchemaJson::array({keyOf(root)})}});
                continue;
            }
            // A file of lines and an array of the same objects read alike.
            SchemaJson document = valueOf(*root.shape);
            m_definitions["document"] = std::move(document);
            forms.push_back({{"$ref", "#/$defs/document"}});
            if (root.shape->objects > 0)
                forms.push_back({{"type", "array"}, {"items", {{"$ref", "#/$defs/document"}}}});
        }
        SchemaJson schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"}, {"anyOf", forms}};
        m_definitions.moveInto(schema, "$defs");
        return schema;
    }

private:
    [[nodiscard]] std::string keyOf(const Slot& slot) const { return markedName(m_tape.names()[slot.name]); }

    /// Returns a reference to it.
    SchemaJson define(std::string_view kind, SchemaJson schema)
    {
        const std::string name = fmt::format("{}{}", kind, m_definitions.size() + 1);
        m_definitions[name] = std::move(schema);
        return {{"$ref", "#/$defs/" + name}};
    }

    SchemaJson valueOf(const InferredShape& shape)
    {
        const bool isTooDeep = ++m_depth % mostNestedLevels == 0 && !shape.slots.empty();
        SchemaJson value = formsOf(shape);
        --m_depth;
        return isTooDeep ? define("level", std::move(value)) : std::move(value);
    }

    SchemaJson formsOf(const InferredShape& shape)
    {
        std::vector<SchemaJson> forms;
        const auto add = [&](const char* type) { forms.push_back({{"type", type}}); };
        if (shape.objects > 0)
            forms.push_back(objectOf(shape));
        for (const Kind kind : shape.kinds) {
            if (kind == Kind::Text || kind == Kind::Empty)
                add("string");
            if (kind == Kind::Null || (kind == Kind::Empty && !m_isPlain))
                add("null");
            if (kind == Kind::Number)
                add(shape.hasFraction ? "number" : "integer");
            if (kind == Kind::Boolean)
                add("boolean");
            if (kind == Kind::EmptyList)
                add("array");
        }
        if (const auto items = std::ranges::find(shape.slots, Role::Item, &Slot::role); items != shape.slots.end())
            forms.push_back({{"type", "array"}, {"items", valueOf(*items->shape)}});
        return eitherOf(forms);
    }

    SchemaJson memberOf(const Slot& slot)
    {
        SchemaJson value = valueOf(*slot.shape);
        if (!slot.isInArray)
            return value;
        if (m_isPlain && !slot.isAlone)
            return {{"type", "array"}, {"items", value}};
        // Written out twice, it would double at each level.
        const SchemaJson reference = define("item", std::move(value));
        return {{"anyOf", SchemaJson::array({SchemaJson{{"type", "array"}, {"items", reference}}, reference})}};
    }

    SchemaJson objectOf(const InferredShape& shape)
    {
        SchemaJson object{{"type", "object"}};
        Members properties;
        Members dependents;
        std::vector<const Slot*> varying;
        SchemaJson required = SchemaJson::array();
        for (const Slot& slot : shape.slots) {
            if (slot.isMember) {
                object["additionalProperties"] = memberOf(slot);
                if (!m_isPlain)
                    object["patternProperties"]["^[@#]"] = true;
            } else if (slot.role != Role::Item) {
                properties[keyOf(slot)] = memberOf(slot);
                if (slot.holders.size() == shape.objects)
                    required.push_back(keyOf(slot));
                else
                    varying.push_back(&slot);
            }
        }
        properties.moveInto(object, "properties");
        if (!required.empty())
            object["required"] = std::move(required);
        for (const Slot& slot : shape.slots) {
            if (slot.isSelector && !slot.isMember && !slot.isInArray && !slot.repeats)
                addConditions(slot, varying, object, dependents);
        }
        if (!object.contains("allOf") && dependents.size() == 0)
            addExclusions(varying, dependents);
        dependents.moveInto(object, "dependentSchemas");
        return object;
    }

    /// A selector's values that enough instances have.
    struct Cases {
        SchemaJson values = SchemaJson::array();
        std::vector<std::size_t> sizes;
        absl::flat_hash_map<std::uint32_t, std::size_t> ofInstance;
    };

    static Cases casesOf(const Slot& selector)
    {
        Cases cases;
        for (const auto& [value, instances] : selector.byValue) {
            if (instances.size() < leastForCondition || !Value{value.first}.hasText())
                continue;
            // `1` and `1.0` are two values here, and one to a validator.
            if (value.first == Kind::Number && selector.shape->hasFraction)
                continue;
            for (const std::uint32_t instance : instances)
                cases.ofInstance[instance] = cases.sizes.size();
            cases.sizes.push_back(instances.size());
            cases.values.push_back(value.first == Kind::Text ? SchemaJson(std::string(value.second))
                                                             : SchemaJson::parse(value.second));
        }
        return cases;
    }

    /// Each value lists what it requires, and each variant the values that allow it. Listing what a value forbids would
    /// take the square of their number.
    void addConditions(const Slot& selector, std::span<const Slot* const> varying, SchemaJson& object,
                       Members& dependents)
    {
        const Cases cases = casesOf(selector);
        const std::string key = keyOf(selector);
        std::vector<SchemaJson> required(cases.sizes.size());
        SchemaJson known;
        for (const Slot* slot : varying) {
            std::map<std::size_t, std::size_t> holders;
            for (const std::uint32_t instance : slot == &selector ? Instances() : slot->holders) {
                if (const auto found = cases.ofInstance.find(instance); found != cases.ofInstance.end())
                    ++holders[found->second];
            }
            SchemaJson allowed = SchemaJson::array();
            for (const auto& [at, count] : holders) {
                allowed.push_back({{"const", cases.values[at]}});
                if (count == cases.sizes[at])
                    required[at].push_back(keyOf(*slot));
            }
            if (slot == &selector || !slot->isVariant || holders.size() == cases.sizes.size())
                continue;
            if (known.is_null())
                known = define("known", {{"enum", cases.values}});
            allowed.push_back({{"not", known}});
            dependents[keyOf(*slot)]["properties"][key]["anyOf"] = std::move(allowed);
        }
        for (std::size_t at = 0; at < required.size(); ++at) {
            if (required[at].is_null())
                continue;
            SchemaJson condition;
            condition["properties"][key]["const"] = cases.values[at];
            condition["required"].push_back(key);
            object["allOf"].push_back({{"if", condition}, {"then", {{"required", required[at]}}}});
        }
    }

    void addExclusions(std::vector<const Slot*> varying, Members& dependents) const
    {
        std::erase_if(varying,
                      [](const Slot* slot) { return !slot->isVariant || slot->holders.size() < leastForCondition; });
        for (auto one = varying.begin(); one != varying.end(); ++one) {
            for (auto other = one + 1; other != varying.end(); ++other) {
                if (excludes((*one)->holders, (*other)->holders))
                    dependents[keyOf(**one)]["properties"][keyOf(**other)] = false;
            }
        }
    }

    const Tape& m_tape;
    bool m_isPlain;
    Members m_definitions;
    std::size_t m_depth = 0;
};

} // namespace
} // namespace inferred

SchemaFiles inferJsonSchema(const Profile& profile, const SchemaOptions& /*options*/, const Job& job)
{
    const Tape& tape = profile.pathIndex->tape();
    const bool hasXml = std::ranges::find(tape.sources(), Format::Xml, &Source::format) != tape.sources().end();
    const inferred::Structure structure = inferred::readStructure(profile, inferred::Language::JsonSchema, job);
    const std::string text =
        inferred::JsonSchemaWriter(tape, !hasXml && tape.notation() == Notation::Plain).write(*structure.top).dump(2);
    SchemaFiles schema;
    schema.files.push_back({"schema.json", std::string(jsonSchemaFirstLine) + text.substr(text.find('\n') + 1) + '\n'});
    if (hasXml)
        schema.notes.emplace_back("The JSON Schema describes the XML in xmltodict's notation.");
    return schema;
}

} // namespace pathlens
