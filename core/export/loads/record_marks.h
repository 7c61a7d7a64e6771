#pragma once

#include "core/export/plan/write_options.h"
#include "core/profile/counts/profile.h"

namespace pathlens {

/// Where the keys or partitions of a delivery come from, as the ledger notes it. `03/04/2024` is noted as a date in a
/// column of dates, and as it stands in a column of text, so the two would not match.
struct MarkSource {
    std::string text;                    ///< The path, and how its values are spelled if that depends on its type.
    std::vector<std::string> comparable; ///< The texts of the deliveries whose values match these where they are equal.
};

/// The options, with a snapshot's moment spelled as `RecordMarks::timestamp` does. Throws Error for one that is no
/// moment, or that dates no snapshot.
[[nodiscard]] WriteOptions withMoment(WriteOptions options);

/// The key, partition and timestamp of each record, by which a load tells what it replaces. The profile must outlive
/// it.
class RecordMarks {
public:
    /// Throws Error for a path that the strategy lacks or cannot use, and for the records that it could not place:
    /// those with a duplicate key, or without a key or a timestamp.
    RecordMarks(const Profile& profile, const WriteOptions& options, const Job& job = {});

    [[nodiscard]] std::optional<PathId> keyPath() const { return m_profile->keyPath; }
    [[nodiscard]] std::optional<PathId> partitionPath() const { return m_partition; }
    [[nodiscard]] std::optional<PathId> timestampPath() const { return m_timestamp; }

    [[nodiscard]] MarkSource sourceOf(std::optional<PathId> path) const;

    /// How some of a path's values would be noted under another data type. None of these texts is a value itself.
    [[nodiscard]] std::vector<std::string> otherSpellings(PathId path) const;

    /// In the standard spelling of its type. None for a value that is absent, null, empty or a placeholder.
    [[nodiscard]] std::optional<std::string> key(RecordIndex record) const { return textAt(keyPath(), record); }
    [[nodiscard]] std::optional<std::string> partition(RecordIndex record) const { return textAt(m_partition, record); }

    /// A text that sorts by time: `2021-02-03 04:05:06.25` in UTC, or a whole number padded to 19 digits. In a
    /// snapshot it is the same for all records.
    [[nodiscard]] std::optional<std::string> timestamp(RecordIndex record) const;

    /// Whether the timestamps are whole numbers, such as revisions.
    [[nodiscard]] bool countsTime() const;

private:
    [[nodiscard]] const ColumnType& typeAt(PathId path) const;
    [[nodiscard]] std::optional<std::string> textAt(std::optional<PathId> path, RecordIndex record) const;
    [[nodiscard]] std::vector<std::string> spellingsAt(PathId path, RecordIndex record) const;
    void checkRecords(const WriteRule& rule, const Job& job) const;

    const Profile* m_profile;
    std::optional<PathId> m_partition;
    std::optional<PathId> m_timestamp;
    std::string m_asOf;
};

} // namespace pathlens
