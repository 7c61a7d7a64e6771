#include "core/review/disclosure.h"

#include "core/base/text.h"
#include "core/profile/folds/map_finder.h"
#include "core/profile/paths/interpretation.h"
#include "core/profile/paths/path_spelling.h"
#include "core/profile/variants/condition.h"

#include <QRegularExpression>
#include <absl/container/inlined_vector.h>
#include <fmt/format.h>

namespace pathlens {

Disclosure::Disclosure(const Profile& profile, Extent extent) : m_profile(profile), m_extent(extent)
{
    if (showsEverything())
        return;
    hideRareSteps(Paths::record);
    hideRareSteps(Paths::envelope);
    const Tape& tape = profile.pathIndex->tape();
    m_recordsInFile.resize(tape.sources().size());
    for (const RecordIndex record : profile.records())
        ++m_recordsInFile[static_cast<std::size_t>(&tape.sourceOf(profile.pathIndex->recordNode(record)) -
                                                   tape.sources().data())];
}

bool Disclosure::isRare(PathId path) const
{
    const PathStats* stats = m_profile.inventory.find(allTypes, path);
    return m_profile.paths()[path].inEnvelope || stats == nullptr || stats->holders < fewestRecords;
}

/// The names of elements and members are what a report is about. Those that are data are the names of pairs, the
/// members of a group that may be a map, and any that look like an id or an address.
void Disclosure::hideRareSteps(PathId root)
{
    const Paths& paths = m_profile.paths();
    const Names& names = m_profile.pathIndex->tape().names();
    absl::flat_hash_set<std::string_view> unfoldedMaps;
    for (const Fold& fold : m_profile.folds) {
        if (fold.kind == FoldKind::Map && !fold.isApplied)
            unfoldedMaps.insert(fold.path);
    }
    const auto mayBeMap = [&](PathId group) {
        return !unfoldedMaps.empty() &&
               (unfoldedMaps.contains(paths[group].text) ||
                unfoldedMaps.contains('/' + spellNames(names, namePathOf(paths, group).names)));
    };
    std::size_t hidden = 0;
    for (const PathId id : paths.inTreeOrder(root).subspan(1)) {
        const Path& at = paths[id];
        const auto hasLabel = [&](PathId field) { return shows(field, at.label); };
        if (!at.label.empty() && std::ranges::none_of(paths.inTreeOrder(id), hasLabel))
            m_hiddenLabels.insert(at.label);

        std::string shown(at.step);
        if (at.kind == StepKind::Pair && isRare(id))
            shown = fmt::format("{}(rare name {})]",
                                at.step.substr(0, at.step.size() - spellValue(at.pairName).size() - 1), ++hidden);
        else if (at.kind == StepKind::Named && isRare(id) &&
                 (looksLikeData(names[at.name].local) || mayBeMap(at.parent)))
            shown = fmt::format("(rare name {})", ++hidden);
        if (shown != at.step || m_standIns.contains(paths[at.parent].text))
            m_standIns[at.text] = fmt::format("{}/{}", at.depth == 1 ? "" : path(at.parent), shown);
    }
}

const Disclosure::Texts& Disclosure::textsAt(PathId path) const
{
    const auto [known, isNew] = m_texts.try_emplace(path);
    Texts& texts = known->second;
    if (!isNew)
        return texts;
    const PathIndex& pathIndex = *m_profile.pathIndex;
    absl::flat_hash_map<std::string_view, absl::InlinedVector<RecordIndex, fewestRecords>> holders;
    for (const NodeId node : pathIndex.nodes(path)) {
        const RecordIndex record = pathIndex.recordOf(node);
        if (record == noRecord || !m_profile.includes(record))
            continue;
        auto& records = holders[trimmed(pathIndex.value(path, node).text)];
        if (records.size() < fewestRecords && std::ranges::find(records, record) == records.end())
            records.push_back(record);
    }
    for (const auto& [text, records] : holders) {
        if (records.size() == fewestRecords)
            texts.common.insert(text);
        else
            texts.hasRare |= !text.empty();
    }
    return texts;
}

bool Disclosure::shows(PathId path, std::string_view text) const
{
    return showsEverything() || (!isRare(path) && textsAt(path).common.contains(trimmed(text)));
}

std::string_view Disclosure::value(PathId path, std::string_view text) const
{
    return text.empty() || shows(path, text) ? text : std::string_view();
}

std::string_view Disclosure::path(std::string_view text) const
{
    const auto standIn = m_standIns.find(text);
    return standIn == m_standIns.end() ? text : standIn->second;
}

std::string_view Disclosure::step(PathId id) const
{
    const Path& at = m_profile.paths()[id];
    return path(id).substr(at.depth <= 1 ? 1 : path(at.parent).size() + 1);
}

std::string_view Disclosure::label(std::string_view text) const
{
    return m_hiddenLabels.contains(text) ? std::string_view() : text;
}

std::string Disclosure::type(TypeId id) const
{
    const RecordType& type = m_profile.types[id];
    // Without a path for the type, it is the name of an element.
    const bool isData = m_profile.typePath || looksLikeData(type.name) || m_profile.paths()[Paths::record].keyPath;
    if (showsEverything() || !isData || type.records >= fewestRecords)
        return type.name;
    return fmt::format("(rare type {})", indexOf(id) + 1);
}

std::string Disclosure::condition(const PathStats& stats) const
{
    if (showsEverything() || !stats.rule)
        return std::string(m_profile.condition(stats));
    const VariantRule& rule = m_profile.rules[*stats.rule];
    if (!rule.selector) {
        const bool namesRareRival = std::ranges::any_of(
            rule.rivals, [&](PathId rival) { return path(rival) != m_profile.paths()[rival].text; });
        return namesRareRival ? "instead of a sibling" : rule.condition;
    }
    if (!textsAt(*rule.selector).hasRare && path(*rule.selector) == m_profile.paths()[*rule.selector].text)
        return rule.condition;
    std::vector<std::string_view> common;
    std::ranges::copy_if(rule.values, std::back_inserter(common),
                         [&](std::string_view text) { return shows(*rule.selector, text); });
    const std::size_t rare = rule.values.size() - common.size();
    if (common.empty())
        return fmt::format("{} has {}{}", path(*rule.selector), rare == 0 ? "no value" : "a rare value",
                           rare != 0 && rule.whenAbsent ? " or none" : "");
    return spellCondition(path(*rule.selector), common, {}, rule.whenAbsent) +
           (rare == 0 ? "" : " or has a rare value");
}

/// A file that holds one person's record is often named after that person.
std::string Disclosure::file(const Source& source) const
{
    if (showsEverything())
        return source.name;
    const auto place = static_cast<std::size_t>(&source - m_profile.pathIndex->tape().sources().data());
    if (m_recordsInFile.size() > 1 && m_recordsInFile[place] < fewestRecords)
        return fmt::format("(file {})", place + 1);
    return source.name.substr(source.name.rfind('/') + 1);
}

/// A reason ends where it starts to quote the data.
Candidate Disclosure::choice(const Candidate& choice) const
{
    static const QRegularExpression quotation("(, such as |, )?'.*", QRegularExpression::DotMatchesEverythingOption);
    if (showsEverything())
        return choice;
    return {std::string(path(choice.setting)), {}, toQString(choice.reason).remove(quotation).toStdString()};
}

/// A note names its files and paths behind a colon.
std::vector<std::string> Disclosure::notes() const
{
    std::vector<std::string> notes = m_profile.notes;
    if (showsEverything())
        return notes;
    for (std::string& note : notes) {
        if (const std::size_t colon = note.find(": "); colon != std::string::npos)
            note = note.substr(0, colon) + '.';
    }
    notes.push_back(fmt::format(
        "Left out: folder names, and every text of the data that fewer than {} records share. That goes for values, "
        "keys, and the names of types, pairs and files. The counts are complete.",
        fewestRecords));
    return notes;
}

} // namespace pathlens
