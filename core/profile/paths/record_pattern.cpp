#include "core/profile/paths/record_pattern.h"

#include <QString>

#include <algorithm>

namespace pathlens {
namespace {

/// An array's items are repetitions of its name, so JSONPath's `[*]` adds no step.
std::string fromJsonPath(std::string_view text)
{
    return QString::fromUtf8(text.substr(1)).remove("[*]").replace('.', '/').toStdString();
}

} // namespace

RecordPattern::RecordPattern(std::string_view text)
{
    const std::string spelled = text.starts_with('$') ? fromJsonPath(text) : std::string(text);
    std::string_view rest = spelled;
    while (!rest.empty() && rest != "/") {
        Step step{rest.starts_with("//"), {""}};
        rest.remove_prefix(std::min(rest.find_first_not_of('/'), rest.size()));
        const std::string_view start = rest;
        for (; !rest.empty() && rest.front() != '/'; rest.remove_prefix(1)) {
            if (rest.front() == '|') {
                step.names.emplace_back();
                continue;
            }
            if (rest.front() == '\\' && rest.size() > 1)
                rest.remove_prefix(1);
            step.names.back() += rest.front();
        }
        const std::string_view written = start.substr(0, start.size() - rest.size());
        if (written == "*")
            step.names.clear();
        else if (written == "''")
            step.names = {""};
        m_steps.push_back(std::move(step));
    }
}

bool RecordPattern::Step::accepts(const Name& name) const
{
    if (names.empty())
        return name.role == Role::Child || name.role == Role::Item;
    return name.role == Role::Child && std::ranges::any_of(names, [&](const std::string& wanted) {
               return wanted == name.local || wanted == std::string(name.prefix) + ':' + std::string(name.local);
           });
}

bool RecordPattern::matchesFrom(std::size_t step, std::span<const Name> names) const
{
    if (step == m_steps.size())
        return names.empty();
    for (std::size_t skipped = 0; skipped < names.size(); ++skipped) {
        if (m_steps[step].accepts(names[skipped]) && matchesFrom(step + 1, names.subspan(skipped + 1)))
            return true;
        if (!m_steps[step].atAnyDepth)
            break;
    }
    return false;
}

bool RecordPattern::matchesNested(const Name& name) const
{
    return !m_steps.empty() && m_steps.back().atAnyDepth && m_steps.back().accepts(name);
}

bool RecordPattern::namesChildOf(std::span<const Name> names) const
{
    if (names.size() >= m_steps.size())
        return false;
    for (std::size_t step = 0; step < names.size(); ++step) {
        if (!m_steps[step].accepts(names[step]))
            return false;
    }
    return !m_steps[names.size()].names.empty();
}

} // namespace pathlens
