#include "core/export/raw/typing.h"

#include "core/base/text.h"
#include "core/export/raw/document_reader.h"
#include "core/export/raw/moment_layout.h"
#include "core/export/targets/amount_sql.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/values/yes_no.h"

#include <algorithm>

namespace pathlens {
namespace {

/// A trimmed word for yes or no as `true` or `false`.
std::string standardTruth(const Sql& sql, const std::string& text, Spelling spelling)
{
    if (spelling == Spelling::Standard)
        return text;
    if (spelling != Spelling::YesNo)
        return fmt::format("LOWER({})", text);
    const auto listOf = [&](const auto& words) {
        return literalList(sql, std::vector<std::string>(words.begin(), words.end()));
    };
    return fmt::format(
        "CASE WHEN LOWER({0}) IN ({1}) THEN 'true' WHEN LOWER({0}) IN ({2}) THEN 'false' ELSE LOWER({0}) END", text,
        listOf(wordsForYes), listOf(wordsForNo));
}

} // namespace

std::string Typing::trim(std::string_view text) const
{
    return fmt::format("NULLIF({}, '')", filled(m_patterns->trim, text));
}

std::string Typing::isAmong(std::string_view text, std::span<const std::string> texts) const
{
    return fmt::format("{} IN ({})", filled(m_patterns->comparable, text), literalList(*m_sql, texts));
}

std::string Typing::real(std::string_view text, PathId path) const
{
    const std::span<const std::string> forms = m_profile->placeholders.at(path);
    if (forms.empty())
        return std::string(text);
    return fmt::format("CASE WHEN {1} IS NULL OR NOT {2} THEN {0} END", text, filled(m_patterns->unlessEmpty, text),
                       isAmong(fmt::format("LOWER({})", filled(m_patterns->trim, text)), forms));
}

std::string Typing::standardNumber(std::string_view text, Spelling spelling)
{
    if (spelling == Spelling::DecimalComma)
        return fmt::format("REPLACE(REPLACE({}, '.', ''), ',', '.')", text);
    return spelling == Spelling::ThousandsComma ? fmt::format("REPLACE({}, ',', '')", text) : std::string(text);
}

std::string Typing::typed(std::string_view text, const ColumnType& type, std::span<const PathId> paths) const
{
    if (type.type == DataType::Text)
        return m_sql->cast(text, type);
    const bool isMoment = !type.isNumeric() && type.type != DataType::Boolean;

    // The analyst may have chosen a type that some values do not fit. The views show NULL for those.
    std::set<std::string> misfits;
    std::set<std::string> layouts;
    std::string buffer;
    for (const PathId path : paths) {
        const PathStats* stats = m_profile->inventory.find(allTypes, path);
        if (!isMoment && stats != nullptr && stats->dataType.type == type.type)
            continue;
        for (const NodeId node : m_profile->pathIndex->nodes(path)) {
            const Value value = m_profile->placeholders.realValue(path, m_profile->pathIndex->value(path, node));
            std::string written(trimmed(value.text));
            if (written.empty() ||
                (m_type != allTypes && !m_profile->includes(m_profile->pathIndex->recordOf(node), m_type)))
                continue;
            if (!standardText(value, type, buffer)) {
                misfits.insert(std::move(written));
            } else if (isMoment) {
                layouts.insert(layoutOfMoment(written, type));
            }
        }
    }

    std::string value = trim(text);
    const std::string number = type.hasUnit ? fmt::format("NULLIF({}, '')", amountNumberSql(*m_sql, text)) : value;
    const std::string standard = isMoment           ? standardMoment(value, type, layouts)
                                 : type.isNumeric() ? standardNumber(number, type.spelling)
                                                    : standardTruth(*m_sql, value, type.spelling);
    if (misfits.empty())
        return m_sql->cast(standard, type);
    return m_sql->cast(fmt::format("CASE WHEN NOT {} THEN {} END",
                                   isAmong(value, std::vector(misfits.begin(), misfits.end())), standard),
                       type);
}

std::string Typing::standardMoment(const std::string& text, const ColumnType& type,
                                   const std::set<std::string>& layouts) const
{
    return standardMomentSql(*m_sql, *m_patterns, text, type, layouts);
}

} // namespace pathlens
