#include "core/profile/paths/attribute_finder.h"

#include "core/profile/paths/overrides.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/paths/path_key.h"

namespace pathlens {

AttributeFinder::AttributeFinder(const PathIndex& pathIndex) : m_pathIndex(&pathIndex)
{
    const Paths& paths = pathIndex.paths();
    for (const bool inEnvelope : {false, true}) {
        for (const PathId id : paths.ids()) {
            if (paths[id].inEnvelope == inEnvelope)
                m_byText.try_emplace(paths[id].text.substr(1), id);
        }
    }
}

std::optional<PathId> AttributeFinder::find(std::string_view text) const
{
    if (const std::optional<PathKey> key = PathKey::parse(text))
        return findPath(*m_pathIndex, *key);
    const auto found = m_byText.find(text.substr(text.starts_with('/') ? 1 : 0));
    return found != m_byText.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<PathId> AttributeFinder::pathOf(const std::string& text, const std::string& key,
                                              std::string_view purpose) const
{
    const std::optional<PathId> spelled = find(text);
    if (key.empty())
        return spelled || PathKey::parse(text) ? spelled : requirePath(m_pathIndex->paths(), text, purpose);
    // Most paths keep their spelling, which spares the search among their siblings.
    return spelled && keyOf(*m_pathIndex, *spelled).text() == key ? spelled : find(key);
}

std::string AttributeFinder::textOf(PathId path) const
{
    const std::string_view text = m_pathIndex->paths()[path].text;
    return find(text) == path ? std::string(text) : keyOf(*m_pathIndex, path).text();
}

} // namespace pathlens
