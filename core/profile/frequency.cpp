#include "core/profile/frequency.h"

#include "core/profile/distinct_texts.h"

namespace pathlens {

std::vector<Frequency> frequencies(const Profile& profile, TypeId type, PathId path, const Job& job)
{
    const Catalog& catalog = *profile.catalog;
    const bool inEnvelope = profile.paths()[path].inEnvelope;
    // No input can hold this text, as it is not UTF-8.
    constexpr std::string_view sqlNull = "\xFF";
    thread_local DistinctTexts smallTable;
    std::optional<DistinctTexts> largeTable;
    DistinctTexts& texts = catalog.nodes(path).size() > 100'000 ? largeTable.emplace() : smallTable;
    texts.clear(catalog.nodes(path).size());

    std::vector<Frequency> counts;
    std::uint16_t sinceCheck = 0;
    for (const NodeId node : catalog.nodes(path)) {
        if (sinceCheck++ == 0)
            job.throwIfCancelled();
        if (!inEnvelope && !profile.includes(catalog.recordOf(node), type))
            continue;
        const Value value = catalog.value(path, node);
        if (value.kind == Kind::Group)
            continue;
        const std::uint32_t number = texts.add(value.isSqlNull() ? sqlNull : value.text);
        if (number == counts.size())
            counts.push_back({value, 0});
        ++counts[number].count;
    }
    std::ranges::stable_sort(counts, std::greater(), &Frequency::count);
    return counts;
}

} // namespace pathlens
