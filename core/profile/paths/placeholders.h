#pragma once

#include "core/profile/paths/paths.h"
#include "core/profile/paths/record_index.h"
#include "core/profile/paths/settings.h"
#include "core/tape/value.h"

namespace pathlens {

/// A value in the form in which placeholders are compared: trimmed, and with ASCII letters in lower case.
[[nodiscard]] std::string placeholderForm(std::string_view text);

/// Whether a text is a usual stand-in for a missing value. Some, such as "none", are often real values too.
enum class Suspicion : std::uint8_t { None, AmongNumbers, Anywhere };
[[nodiscard]] Suspicion suspicionOf(std::string_view text);

/// The confirmed placeholders of a profile, by path. The names of pairs and of a map's members are never placeholders.
class Placeholders {
public:
    Placeholders() = default;

    /// Adds a sentence to `notes` for each path that the catalog lacks.
    Placeholders(const Paths& paths, std::span<const Placeholder> confirmed, std::vector<std::string>& notes);

    /// Those of one path, as `placeholderForm` gives them.
    [[nodiscard]] std::span<const std::string> at(PathId path) const
    {
        return m_byPath.empty() ? std::span<const std::string>() : m_byPath[path];
    }

    [[nodiscard]] bool includes(PathId path, const Value& value) const
    {
        return !m_byPath.empty() && value.hasText() && includesText(path, value.text);
    }

    /// The value as typed views take it: null for a placeholder.
    [[nodiscard]] Value realValue(PathId path, const Value& value) const
    {
        return includes(path, value) ? Value{Kind::Null, {}} : value;
    }

private:
    [[nodiscard]] bool includesText(PathId path, std::string_view text) const;

    IdVector<PathId, std::vector<std::string>> m_byPath;
};

/// `TEXT` or `/PATH=TEXT`, as `--placeholder` takes it. A text for every path may follow a lone `=`.
[[nodiscard]] Placeholder readPlaceholder(std::string_view argument);
[[nodiscard]] std::string spellPlaceholder(const Placeholder& placeholder);

} // namespace pathlens
