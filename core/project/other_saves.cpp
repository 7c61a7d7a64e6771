#include "core/project/other_saves.h"

#include <functional>

namespace pathlens {
namespace {

/// Drops the items that the other side has removed, and adds those that it has added, unless one with the same
/// `identity` is there.
template <typename Items, typename Identity = std::identity>
void takeOtherItems(Items& own, const Items& opened, const Items& stored, Identity identity = {})
{
    const auto has = [](const Items& items, const auto& item) { return std::ranges::count(items, item) != 0; };
    std::erase_if(own, [&](const auto& item) { return has(opened, item) && !has(stored, item); });
    for (const auto& item : stored) {
        if (!has(opened, item) && std::ranges::count(own, std::invoke(identity, item), identity) == 0)
            own.insert(own.end(), item);
    }
}

} // namespace

void takeOtherSaves(Project& project, const Project& opened, const Project& stored)
{
    project.statistics = stored.statistics;
    project.model = stored.model;
    takeOtherItems(project.reviews, opened.reviews, stored.reviews, [](const auto& entry) { return entry.first; });
    takeOtherItems(project.queries, opened.queries, stored.queries,
                   [](const SavedQuery& query) { return std::pair(query.name, query.language); });
    takeOtherItems(project.settings.expected, opened.settings.expected, stored.settings.expected);
    takeOtherItems(project.settings.placeholders, opened.settings.placeholders, stored.settings.placeholders);
    takeOtherItems(project.settings.casts, opened.settings.casts, stored.settings.casts, &Cast::key);
    for (const auto texts : {&Settings::labels, &Settings::descriptions})
        takeOtherItems(project.settings.*texts, opened.settings.*texts, stored.settings.*texts, &PathText::key);
    if (project.xsdFile == opened.xsdFile)
        project.xsdFile = stored.xsdFile;
    if (haveSameChoices({.exportOptions = project.exportOptions}, {.exportOptions = opened.exportOptions}))
        project.exportOptions = stored.exportOptions;
}

} // namespace pathlens
