#pragma once

#include "core/profile/paths/path_key.h"
#include "core/profile/values/datatype.h"

#include <map>
#include <set>

namespace pathlens {

/// A path's place in a Schema. It never changes, and a database has it as `path_id`.
enum class SchemaId : std::uint32_t {};

struct SchemaNode {
    SchemaId parent{};
    KeyStep step;
    std::string shown; ///< As `Path::step`, and the same in every delivery. No sibling has it.
    bool isList = false;
    bool isExported = false; ///< Some export has had it, and did not leave it out.

    /// The data type and spelling that every delivery is read with. Group until the path has had a value. The sizes
    /// are those of the delivery that decided it.
    ColumnType type;
    /// By record type, where that is another: the types disagree, so that `type` is text.
    std::map<std::string, ColumnType> typeIn;

    bool operator==(const SchemaNode&) const = default;
};

/// All paths that the deliveries of one catalog have had, with their cardinalities and data types. It only grows.
/// Views, tables and structs are projections of it. Plain data, which refers to no input.
class Schema {
public:
    static constexpr SchemaId record{0};
    static constexpr SchemaId envelope{1};

    Schema();

    /// Starts with the two roots, and has each parent before its children.
    explicit Schema(std::span<const SchemaNode> nodes);

    [[nodiscard]] std::span<const SchemaNode> nodes() const { return m_nodes; }
    [[nodiscard]] IdRange<SchemaId> ids() const { return IdRange<SchemaId>(m_nodes.size()); }
    [[nodiscard]] const SchemaNode& operator[](SchemaId id) const { return m_nodes[indexOf(id)]; }
    [[nodiscard]] SchemaNode& operator[](SchemaId id) { return m_nodes[indexOf(id)]; }
    [[nodiscard]] static bool isRoot(SchemaId id) { return id == record || id == envelope; }

    [[nodiscard]] std::optional<SchemaId> find(const PathKey& key) const;
    [[nodiscard]] PathKey keyOf(SchemaId id) const;

    /// As `Path::text`.
    [[nodiscard]] std::string textOf(SchemaId id) const;

    /// Each node by whether it lies in the envelope, and by its text.
    using TextIndex = std::map<std::pair<bool, std::string>, SchemaId>;
    [[nodiscard]] TextIndex byText() const;

    /// The child for a step, which is added if it is new. It is then shown as `shown` or, if a sibling is, with
    /// `prefix` or its namespace.
    SchemaId enter(SchemaId parent, KeyStep step, std::string_view shown, std::string_view prefix = {});

    /// The node that stands for a path under any names of its pairs: `/param/@unit` for `/param[@name='Size']/@unit`.
    SchemaId unfolded(SchemaId id);

    bool operator==(const Schema& other) const
    {
        return m_nodes == other.m_nodes && recordTypes == other.recordTypes && recordPath == other.recordPath;
    }

    std::string recordPath;               ///< As `Settings::record`. Empty until it is settled.
    std::vector<std::string> recordTypes; ///< A type's place here is its `type_id`.

private:
    SchemaId add(SchemaNode node);

    std::vector<SchemaNode> m_nodes;
    std::map<std::pair<SchemaId, KeyStep>, SchemaId> m_children;
    std::set<std::pair<SchemaId, std::string>> m_shown;
};

} // namespace pathlens
