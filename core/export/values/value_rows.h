#pragma once

#include "core/export/folder/data_files.h"
#include "core/export/values/layout.h"
#include "core/profile/paths/value_walker.h"

#include <absl/container/flat_hash_map.h>

namespace pathlens {

class RowWalker;

/// The data types in which the pivots show each path.
class ShownTypes {
public:
    explicit ShownTypes(const Model& model);

    /// Null if no view of the type shows the path.
    [[nodiscard]] const ColumnType* own(TypeId type, PathId path) const
    {
        const auto found = m_own[type].find(path);
        return found == m_own[type].end() ? nullptr : found->second;
    }

    /// The same for the view of all types.
    [[nodiscard]] const ColumnType* shared(PathId path) const { return m_shared[path]; }

private:
    IdVector<PathId, const ColumnType*> m_shared;
    IdVector<TypeId, absl::flat_hash_map<PathId, const ColumnType*>> m_own;
};

/// Turns records into the rows of a layout's tables, for an export and for the Spark job. One serves one thread. All
/// arguments must outlive it.
class ValueRows {
public:
    /// Gets one encoder for each table, and takes the rows that they have so far.
    using Spill = std::function<void(std::span<RowEncoder> encoders)>;

    /// For views that were made for another input: whether they can show a node, whose `standardText` is `text`.
    using Admission = std::function<bool(NodeId node, std::string_view text, const ColumnType& type)>;

    /// There is a tally for each table, or for none.
    ValueRows(const ValuesLayout& layout, const ShownTypes& types, std::span<const std::shared_ptr<Tally>> tallies,
              Spill spill, Admission admits = {});

    void addRecords(std::span<const RecordIndex> records);

    /// All that belongs to no record.
    void addRest();

    /// With the rows that have not been spilled.
    [[nodiscard]] std::span<RowEncoder> encoders() { return m_encoders; }

    /// The values that hold U+0000.
    [[nodiscard]] std::uint64_t escapedCount() const { return m_escapedCount; }

private:
    struct OpenItem {
        NodeId end;
        std::uint32_t id;
    };

    inline RowEncoder& row(ValuesTable table);
    /// Returns whether the value had to be escaped.
    inline bool addKindAndValue(RowEncoder& out, const Value& value);
    /// What a view shows for the walker's value, if that is not what the column `value` holds.
    inline std::optional<std::string_view> respelled(const Value& value, const ColumnType* type, bool isEscaped);
    std::optional<std::string_view> cellOf(RowWalker& rows, const View& view, std::size_t column);

    void addRecord(RecordIndex record);
    void addValues(RecordIndex record);
    void addName(std::uint64_t recordId, std::uint32_t ordinal, std::string_view name);
    void addEnvelopeColumns(std::span<const RecordIndex> records);
    /// The rows of these records, or else those of the envelope.
    void addStoredViews(std::optional<std::span<const RecordIndex>> records);
    void addStoredRow(const StoredView& stored, std::uint64_t rowId, RowWalker& rows);
    void addPaths();
    void addEnvelope();

    const ValuesLayout* m_layout;
    const Profile* m_profile;
    const PathIndex* m_pathIndex;
    const StoredIds* m_ids;
    const ShownTypes* m_types;
    Spill m_spill;
    Admission m_admits;
    std::vector<RowEncoder> m_encoders;
    ValueWalker m_walker;
    std::vector<OpenItem> m_items;
    std::uint64_t m_rowCount = 0;
    std::uint64_t m_escapedCount = 0;
    std::string m_buffer;
};

} // namespace pathlens
