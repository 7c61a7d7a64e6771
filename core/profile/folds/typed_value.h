#pragma once

#include "core/tape/tape_writer.h"

namespace pathlens {

// What the folds share that take a value's kind from a name around it.

/// What such a name says of a single value.
enum class StatedKind : std::uint8_t { Text, Number, Boolean, Moment };

/// The kind that a word in lower case names, such as "string", "int" or "date".
[[nodiscard]] std::optional<StatedKind> kindNamedBy(std::string_view word);

/// A value with the kind that is stated for it, and its text as written. One that is not of that kind is unchanged.
[[nodiscard]] Value asStated(Value value, StatedKind kind);

/// Whether a node is a value with nothing below it, not even an attribute.
[[nodiscard]] inline bool isLeaf(const Tape& tape, NodeId node)
{
    return tape[node].end == node + 1 && tape[node].kind() != Kind::Group;
}

[[nodiscard]] inline std::string_view localName(const Tape& tape, NodeId node)
{
    return tape.names()[tape[node].name()].local;
}

/// The siblings from `first` up to `end`, without the blanks between elements.
[[nodiscard]] std::vector<NodeId> siblingNodes(const Tape& tape, NodeId first, NodeId end);

[[nodiscard]] inline std::vector<NodeId> childNodes(const Tape& tape, NodeId node)
{
    return siblingNodes(tape, node + 1, tape[node].end);
}

/// Where a value is to be written.
struct Spot {
    NameId name{};
    NodeId origin = 0;
    TapeWriter::InArray inArray = TapeWriter::InArray::No;

    /// That of a node on the old tape.
    [[nodiscard]] static Spot of(const Tape& tape, NodeId node);
};

/// Writes a list as the tape has JSON's arrays: its items repeat the name, unless it is an item itself.
void writeList(TapeWriter& out, const Spot& spot, std::span<const NodeId> items,
               const std::function<void(NameId name, NodeId item)>& writeItem);

} // namespace pathlens
