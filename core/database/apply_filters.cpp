#include "core/database/apply_filters.h"

#include "core/base/text.h"
#include "core/database/database.h"
#include "core/profile/build_profile.h"
#include "core/profile/paths/path_index.h"

#include <fmt/format.h>

namespace pathlens {

Array<RecordIndex> recordsPassing(const std::shared_ptr<const Model>& whole, std::span<const Filter> filters,
                                  const Job& job)
{
    const RecordIndex count = whole->profile->pathIndex->recordCount();
    Array<std::uint32_t> passed(count);
    Database database(whole);
    for (std::uint32_t step = 0; step < filters.size(); ++step) {
        QSqlQuery query = database.run(toQString(filters[step].sql), {}, job);
        while (database.next(query)) {
            const QVariant value = query.value(0);
            const qlonglong id = value.typeId() == QMetaType::LongLong ? value.toLongLong() : 0;
            if ((id < 1 || id > count) && !value.isNull())
                throw Error(
                    fmt::format("the filter returns '{}', which is no record_id", value.toString().toStdString()),
                    "Select record_id as its first column");
            if (id != 0 && passed[id - 1] == step)
                ++passed[id - 1];
        }
    }
    Array<RecordIndex> records;
    for (const RecordIndex record : whole->profile->records()) {
        if (passed[record] == filters.size())
            records.add(record);
    }
    return records;
}

std::shared_ptr<const Profile> applyFilters(const std::shared_ptr<const Model>& whole, std::span<const Filter> filters,
                                            const Job& job)
{
    return filters.empty() ? whole->profile : keepRecords(*whole->profile, recordsPassing(whole, filters, job), job);
}

std::vector<NodeId> nodesMatching(const std::shared_ptr<const Model>& whole, const Filter& filter, const Job& job)
{
    std::vector<NodeId> nodes;
    if (filter.values.empty())
        return nodes;
    Database database(whole);
    // A node has two row ids, the second for a map's key.
    QSqlQuery query = database.run(toQString("SELECT rowid / 2 FROM path_value WHERE " + filter.values), {}, job);
    while (database.next(query))
        nodes.push_back(query.value(0).toUInt());
    return nodes;
}

} // namespace pathlens
