#pragma once

#include "core/export/targets/document_syntax.h"
#include "core/export/targets/sql.h"

namespace pathlens {

/// Does in SQL what `standardText` and `Placeholders` do in Pathlens. Each `text` is an expression for a value as
/// written, which may be evaluated many times.
class Typing {
public:
    Typing(const Sql& sql, const TextPatterns& patterns, const Profile& profile, TypeId type)
        : m_sql(&sql), m_patterns(&patterns), m_profile(&profile), m_type(type)
    {
    }

    /// NULL where nothing is left.
    [[nodiscard]] std::string trim(std::string_view text) const;

    /// A condition that the text is one of these, to the code point.
    [[nodiscard]] std::string isAmong(std::string_view text, std::span<const std::string> texts) const;

    /// NULL for the placeholders of a path.
    [[nodiscard]] std::string real(std::string_view text, PathId path) const;

    /// A real value of one of the paths, as a column of that type shows it.
    [[nodiscard]] std::string typed(std::string_view text, const ColumnType& type, std::span<const PathId> paths) const;

    /// A trimmed number in the standard spelling.
    [[nodiscard]] static std::string standardNumber(std::string_view text, Spelling spelling);

    /// A trimmed date or time in one of the layouts of `layoutOfMoment`, as `Sql::cast` needs it. Any other text stays.
    [[nodiscard]] std::string standardMoment(const std::string& text, const ColumnType& type,
                                             const std::set<std::string>& layouts) const;

private:
    const Sql* m_sql;
    const TextPatterns* m_patterns;
    const Profile* m_profile;
    TypeId m_type; ///< Whose records the view shows.
};

} // namespace pathlens
