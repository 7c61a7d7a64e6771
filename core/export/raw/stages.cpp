#include "core/export/raw/stages.h"

#include <fmt/format.h>

namespace pathlens {

std::string Stages::keep(const std::string& expression, std::string name)
{
    if (name.empty())
        name = fmt::format("t{}", m_kept.size() + m_new.size());
    const auto [known, isNew] = m_nameOfNew.try_emplace(expression, "p." + name);
    if (isNew) {
        m_new.push_back(fmt::format("{} AS {}", expression, name));
        m_newNames.push_back(known->second);
    }
    return known->second;
}

void Stages::finish(const std::vector<std::string>& passing, std::string_view rest)
{
    std::vector<std::string> lines;
    if (!m_kept.empty())
        lines.push_back(fmt::to_string(fmt::join(m_kept, ", ")));
    lines.insert(lines.end(), m_new.begin(), m_new.end());
    lines.insert(lines.end(), passing.begin(), passing.end());
    append(fmt::to_string(fmt::join(lines, ",\n        ")), rest);
    m_kept.insert(m_kept.end(), m_newNames.begin(), m_newNames.end());
    m_nameOfNew.clear();
    m_new.clear();
    m_newNames.clear();
}

void Stages::insert(std::string_view columns)
{
    append(fmt::format("p.*, {}", columns), {});
}

void Stages::append(std::string_view columns, std::string_view rest)
{
    // The names cannot be those of a table that the first stage reads.
    const std::string name = fmt::format("pathlens_stage_{}", ++m_stageCount);
    m_text += fmt::format("{} {} AS (\n    SELECT {}\n    FROM {}{}{}\n)", m_text.empty() ? "WITH" : ",", name, columns,
                          m_source, rest.empty() ? "" : "\n    ", rest);
    m_source = name + " p";
}

} // namespace pathlens
