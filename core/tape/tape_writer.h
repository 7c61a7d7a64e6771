#pragma once

#include "core/tape/tape.h"

#include <functional>
#include <memory>

namespace pathlens {

/// Writes the document that another tape stands for, such as the records of a table that was written as arrays.
///
/// The names of the old tape keep their ids. Each new node has an `origin` on the old tape, which gives it its line.
/// For one thread.
class TapeWriter {
public:
    /// Writes what stands for `first` and perhaps for some later siblings, and returns the first sibling that it has
    /// not dealt with. The siblings end at `end`. It returns `first` to have that node copied as it is.
    using Rewrite = std::function<NodeId(TapeWriter& out, NodeId first, NodeId end)>;

    /// Whether a node is an item of a JSON array. Such a name is a list, even with one item.
    enum class InArray : bool { No, Yes };

    /// Copies a tape, and offers each node to `rewrite` on the way.
    [[nodiscard]] static std::shared_ptr<const Tape> rewritten(const std::shared_ptr<const Tape>& tape,
                                                               const Rewrite& rewrite);

    /// A name without a namespace.
    [[nodiscard]] NameId name(std::string_view local, Role role = Role::Child);

    /// Starts a group, which `close` ends. With nothing between the two, it is an empty group.
    void open(NameId name, NodeId origin, InArray inArray = InArray::No);
    void close();

    /// Adds a value. Its kind is not Group.
    void add(NameId name, Value value, NodeId origin, InArray inArray = InArray::No);

    /// Copies a node. All below it is offered to the rewrite.
    void copy(NodeId node);
    void copyAs(NameId name, NodeId node, InArray inArray = InArray::No);

    /// Offers the siblings from `first` up to `end` to the rewrite, and copies those that it leaves.
    void copySiblings(NodeId first, NodeId end);

    /// Copies a node of a third tape, such as a document that was parsed from a value, and all below it. With no
    /// name, it keeps its own.
    void graft(const Tape& other, NodeId node, std::optional<NameId> name, NodeId origin,
               InArray inArray = InArray::No);

private:
    TapeWriter(const Tape& from, const Rewrite& rewrite);

    NameId intern(const Name& name);
    NodeId append(NameId name, std::uint32_t flagsAndKind, std::string_view text, NodeId origin);
    NodeId appendCopy(const Tape& tape, NodeId node, NameId name, std::uint32_t arrayFlag, NodeId origin);
    void copyWith(NameId name, NodeId node, std::uint32_t arrayFlag);
    void graftWith(const Tape& other, NodeId node, NameId name, NodeId origin, std::uint32_t arrayFlag);

    const Tape& m_from;
    const Rewrite& m_rewrite;
    std::shared_ptr<Tape> m_tape = std::make_shared<Tape>();
    std::vector<NodeId> m_open;
};

} // namespace pathlens
