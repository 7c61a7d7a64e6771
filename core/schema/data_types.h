#pragma once

#include "core/profile/counts/profile.h"

// How data types fit into each other.
namespace pathlens {

/// The narrowest type that reads the values of both columns as each does, or else text.
[[nodiscard]] ColumnType commonType(const ColumnType& one, const ColumnType& other);

/// The same for values that are read apart, as those of two deliveries are. The result has the later one's spelling.
[[nodiscard]] ColumnType widened(ColumnType earlier, const ColumnType& later);

/// Whether a column that was made for one type holds every value of another, whatever their spellings.
[[nodiscard]] bool holds(const ColumnType& column, const ColumnType& values);

/// A type with room for somewhat larger and finer numbers.
[[nodiscard]] ColumnType withHeadroom(ColumnType type);

/// "integer(9)", "decimal(13, 4)", "text".
[[nodiscard]] std::string sizedTypeName(const ColumnType& type);

/// The size of one value, given as `standardText` spells it for the type.
[[nodiscard]] ColumnType sizeOf(std::string_view standard, const ColumnType& type);

/// The type in which a single column loses nothing: an amount is text there, since no column follows for its unit.
[[nodiscard]] ColumnType inOneColumn(const ColumnType& type);

/// The type of one column that shows several paths, such as the value of every pair.
class SharedColumnType {
public:
    /// Null stands for a path that no record holds.
    void add(const PathStats* stats);

    [[nodiscard]] ColumnType type() const
    {
        return m_type.type == DataType::Group ? ColumnType{DataType::Text} : m_type;
    }
    [[nodiscard]] bool isCast() const { return m_isCast; }

private:
    ColumnType m_type;
    bool m_isCast = false;
};

/// Reads the values of an entry with the data type and spelling of `known`, and gives that with their sizes. None if
/// a value would be lost.
[[nodiscard]] std::optional<ColumnType> readAs(const Profile& profile, const PathStats& stats, const ColumnType& known);

/// The data type of that name, other than `group`. Throws Error.
[[nodiscard]] DataType dataTypeNamed(std::string_view name);

} // namespace pathlens
