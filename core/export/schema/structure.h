#pragma once

#include "core/profile/counts/profile.h"
#include "core/xsd/xsd.h"

#include <deque>
#include <set>

// The input's structure as written, without folds of pairs: what the inferred XSD and JSON Schema are made from.
namespace pathlens::inferred {

/// Instances of one shape by number, ascending.
using Instances = std::vector<std::uint32_t>;

[[nodiscard]] bool implies(const Instances& some, const Instances& others);
[[nodiscard]] bool excludes(const Instances& some, const Instances& others);

struct InferredShape;

/// What the instances of a shape hold under one name.
struct Slot {
    NameId name{};
    Role role = Role::Child;
    InferredShape* shape = nullptr;
    Instances holders;
    bool isMember = false;      ///< It stands for every member of a map.
    bool repeats = false;       ///< Some instance has two.
    bool isInArray = false;     ///< Somewhere it is an array's item, or one of several.
    bool isAlone = false;       ///< Somewhere it is neither.
    bool isVariant = false;     ///< A rule, or the record's type, decides whether it is there.
    bool isSelector = false;    ///< Its value decides a rule, or is the type.
    bool isNillable = false;    ///< Somewhere it is null.
    bool statesType = false;    ///< Somewhere it has `xsi:type`.
    std::set<std::size_t> next; ///< The other slots whose elements directly follow one of its own.
    std::map<std::pair<Kind, std::string_view>, Instances> byValue; ///< For a selector.
};

/// All nodes at one unfolded path.
struct InferredShape {
    std::vector<Slot> slots;
    std::uint32_t count = 0;
    std::uint32_t nulls = 0;
    std::uint32_t objects = 0;           ///< The instances that JSON writes as objects.
    std::set<Kind> kinds;                ///< Of the other instances.
    DataType textType = DataType::Group; ///< One whose XSD spelling all texts have. Group without any text.
    bool hasBlank = false;               ///< Some instance has no text, and is not null.
    bool hasFraction = false;            ///< Some JSON number is not written as an integer.
};

struct Structure {
    InferredShape* top = nullptr;                   ///< Each of its instances holds one document.
    std::map<XsdName, InferredShape*> statedTypes;  ///< The elements with each `xsi:type`, wherever they are.
    std::unique_ptr<std::deque<InferredShape>> all; ///< Owns the shapes.
};

enum class Language : std::uint8_t { Xsd, JsonSchema };

/// Reads the profile's records and their envelope. Only an XSD takes `xsi:type` apart; only JSON Schema has maps.
[[nodiscard]] Structure readStructure(const Profile& profile, Language language, const Job& job);

/// "integer", "dateTime", "string".
[[nodiscard]] const char* builtInName(DataType type);

} // namespace pathlens::inferred
