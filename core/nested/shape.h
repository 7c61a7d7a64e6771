#pragma once

#include "core/profile/counts/profile.h"
#include "core/schema/schema.h"

#include <map>
#include <span>

namespace pathlens {

inline constexpr std::string_view ownValueName = "_VALUE";

enum class FieldKind : std::uint8_t {
    Named,    ///< An element, attribute or member. The pairs of one list are one field.
    Item,     ///< The items of an array that lies directly in an array.
    Entry,    ///< The members of a map.
    Key,      ///< A member's name.
    OwnValue, ///< The value of a node that also has fields.
    Added,    ///< A column that Pathlens adds, such as `record_id`.
};

/// A column, or a field of a struct. It holds a value if it has no fields of its own.
struct NestedField {
    std::string name; ///< As the input spells it, until `nameFields` makes it legal.
    FieldKind kind = FieldKind::Named;
    std::string path;          ///< `/param/@name`, without the names of pairs.
    std::vector<PathId> paths; ///< Those that it stands for: one, or one for each name of the pairs above it.
    ColumnType type{DataType::Text};
    bool isArray = false;
    bool isAttribute = false;
    bool isRequired = false; ///< Each of its parents has it, and never null or empty.
    std::vector<NestedField> fields;
    std::optional<SchemaId> node; ///< In a frozen model: its path, unfolded.
    /// Its path has since become a list or a group, which has a later field. This one shows the first item.
    bool isSuperseded = false;
    std::optional<std::size_t> cell; ///< In the row of records: its position among `addedFields`.

    /// A group with nothing but a map's members, which is written as the array of its entries.
    [[nodiscard]] bool isBareMap() const
    {
        return !isArray && fields.size() == 1 && fields.front().kind == FieldKind::Entry;
    }
};

struct ShapeOptions {
    std::string attributePrefix = "_";
    TypeId type = allTypes;
    bool allowsNullItems = true; ///< Without, an array of values that has a null becomes an array of structs.
};

/// The records as one struct, in the shape that the input gives them.
[[nodiscard]] NestedField recordShape(const Profile& profile, const ShapeOptions& options);

/// Makes every name below a struct legal in all targets, and unique ignoring case. `renames` are new names by path.
/// Throws Error for one that fits no field, is not plain, or is taken. `barredStarts` are those of one target.
void nameFields(NestedField& root, const std::map<std::string, std::string>& renames, std::string_view attributePrefix,
                std::span<const std::string_view> barredStarts = {});

} // namespace pathlens
