#include "core/profile/detection/interpretation_finder.h"

#include "core/base/text.h"
#include "core/profile/detection/record_finder.h"
#include "core/profile/folds/map_finder.h"
#include "core/profile/folds/pair_finder.h"
#include "core/profile/folds/reshaper.h"
#include "core/profile/paths/interpreter.h"
#include "core/profile/paths/overrides.h"
#include "core/profile/paths/path_spelling.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

/// Puts the rows of a folded table first, however few they are and however long the list of their columns is.
void preferRows(std::span<const std::string> proposed, const Paths& paths, std::vector<Candidate>& candidates)
{
    for (const std::string& text : proposed) {
        const std::optional<PathId> rows = paths.find(text, Paths::envelope);
        if (!rows || paths[*rows].children.empty())
            continue;
        if (const auto known = std::ranges::find(candidates, text, &Candidate::setting); known != candidates.end())
            std::rotate(candidates.begin(), known, known + 1);
        else
            candidates.insert(candidates.begin(), {text, std::string(paths[*rows].step),
                                                   formatCount(paths[*rows].nodeCount, "row") + " of a table"});
        return;
    }
}

class InterpretationFinder {
public:
    InterpretationFinder(Profile& profile, const std::shared_ptr<const Tape>& tape, const Job& job)
        : m_profile(profile), m_settings(profile.settings), m_tape(Tape::asWritten(tape)), m_job(job)
    {
    }

    void run()
    {
        PathScan scan = scanDocuments();
        Reshaper reshaper(m_settings);
        while (std::shared_ptr<const Tape> plainer = reshaper.nextRound(m_tape, FoldScan(*m_tape, scan, m_job))) {
            m_tape = std::move(plainer);
            scan = {};
            scan = scanDocuments();
        }
        m_profile.folds = reshaper.folds();
        std::vector<Candidate> candidates = findRecordCandidates(m_tape, scan, m_job);
        preferRows(reshaper.records(), scan.paths, candidates);
        enterRecords(RecordPattern(m_settings.record.value_or(candidates.front().setting)), std::move(scan));
        describeRecords(std::move(candidates));
        while (foldMaps(m_profile.paths(), Paths::record))
            reinterpret();
        if (foldPairs())
            reinterpret();
        listFolds();
    }

private:
    /// The paths before there are records, with the maps that are clear or chosen.
    PathScan scanDocuments()
    {
        m_interpretation = {};
        m_folds.clear();
        m_foundMaps.clear();
        PathScan scan = scanPaths(*m_tape, m_interpretation, m_job);
        while (foldMaps(scan.paths, Paths::envelope))
            scan = scanPaths(*m_tape, m_interpretation, m_job);
        return scan;
    }

    void reinterpret()
    {
        m_profile.pathIndex.reset();
        m_profile.pathIndex = interpret(m_tape, scanPaths(*m_tape, m_interpretation, m_job), m_job);
    }

    /// `/` spells the document as well as the record. A settled reading lists it once for each that is a map.
    [[nodiscard]] bool namesOnlyTheDocumentAsMap() const
    {
        return !m_settings.findsFolds && m_interpretation.maps.contains(NamePath{.inEnvelope = true}) &&
               std::ranges::count(m_settings.maps, "/") == 1;
    }

    /// Returns whether the reading has changed.
    bool foldMaps(const Paths& paths, PathId root)
    {
        const std::size_t before = m_interpretation.maps.size();
        const auto note = [&](PathId group, bool applies, std::string reason) {
            const NamePath namePath = namePathOf(paths, group);
            if (m_interpretation.maps.contains(namePath))
                return;
            m_folds[{FoldKind::Map, namePath}] = {
                FoldKind::Map, applies, namePath.inEnvelope, std::string(paths[group].text), {}, {}, std::move(reason)};
            if (applies)
                m_interpretation.maps.insert(namePath);
        };
        for (const std::string& text : m_settings.maps) {
            const std::optional<PathId> group = paths.find(text, root);
            if (group)
                m_foundMaps.insert(text);
            if (root == Paths::record && text == "/" && namesOnlyTheDocumentAsMap())
                continue;
            if (group && (root == Paths::record || text != "/" || !m_settings.record || *m_settings.record != "/"))
                note(*group, true, "as you chose");
        }
        if (m_interpretation.maps.size() == before) {
            for (MapCandidate& candidate : findMaps(*m_tape, paths, root))
                note(candidate.group, candidate.isClear && m_settings.mayFold(paths[candidate.group].text),
                     std::move(candidate.reason));
        }
        return m_interpretation.maps.size() != before;
    }

    /// A member that the record path names stays a step of its own.
    void enterRecords(RecordPattern pattern, PathScan scan)
    {
        std::erase_if(m_interpretation.maps, [&](const NamePath& namePath) {
            std::vector<Name> names;
            for (const NameId name : namePath.names)
                names.push_back(m_tape->names()[name == NamePath::anyMember ? Names::item : name]);
            return pattern.namesChildOf(names);
        });
        m_interpretation.record = std::move(pattern);
        m_profile.pathIndex = interpret(m_tape, scanAgain(std::move(scan), *m_tape, m_interpretation, m_job), m_job);
        if (m_settings.record && !m_settings.mayLackRecords && m_profile.pathIndex->recordCount() == 0) {
            const Paths& paths = m_profile.paths();
            const std::optional<PathId> nearest = nearestPath(paths, *m_settings.record, Paths::envelope);
            throw Error(fmt::format("nothing in the input is at the record path {}", *m_settings.record),
                        nearest ? fmt::format("Try {}", paths[*nearest].text) : "Give a path from the document's root");
        }
    }

    void describeRecords(std::vector<Candidate> candidates)
    {
        std::optional<Candidate> override;
        if (const std::optional<std::string>& setting = m_settings.record) {
            const auto known = std::ranges::find(candidates, *setting, &Candidate::setting);
            override = known != candidates.end()
                           ? *known
                           : Candidate{*setting, *setting, formatCount(m_profile.pathIndex->recordCount(), "record")};
            override->reason.insert(0, "as you chose; ");
        }
        m_profile.record = guessOf(std::move(candidates), override);
    }

    bool foldPairs()
    {
        const PathIndex& pathIndex = *m_profile.pathIndex;
        const Paths& paths = pathIndex.paths();
        const auto note = [&](PairCandidate candidate, bool applies) {
            const NamePath namePath = namePathOf(paths, candidate.list);
            candidate.fold.path = paths[candidate.list].text;
            candidate.fold.isApplied = applies;
            candidate.fold.inEnvelope = namePath.inEnvelope;
            if (!m_settings.findsMeanings)
                candidate.rule.bookkeeping.clear();
            if (m_folds.try_emplace({FoldKind::Pairs, namePath}, std::move(candidate.fold)).second && applies)
                m_interpretation.pairs[namePath] = std::move(candidate.rule);
        };
        for (const auto& [listText, nameText] : m_settings.pairs) {
            const auto [list, name] = requirePairs(pathIndex, listText, nameText);
            PairCandidate candidate = describePairs(pathIndex, list, name);
            candidate.fold.reason = "as you chose";
            note(std::move(candidate), true);
        }
        for (const PathId root : {Paths::record, Paths::envelope}) {
            for (PairCandidate& candidate : findPairs(pathIndex, root, m_job)) {
                const bool applies = candidate.isClear && m_settings.mayFold(paths[candidate.list].text);
                note(std::move(candidate), applies);
            }
        }
        return !m_interpretation.pairs.empty();
    }

    /// Keeps the folds that the final reading has a place for, in tree order.
    void listFolds()
    {
        const Paths& paths = m_profile.paths();
        for (const std::string& text : m_settings.maps) {
            if (!m_foundMaps.contains(text))
                (void)requirePath(paths, text, "map");
        }
        if (m_folds.empty() && m_interpretation.maps.empty())
            return;
        for (const NamePath& namePath : m_interpretation.maps) {
            Fold& fold = m_folds[{FoldKind::Map, namePath}];
            if (!std::exchange(fold.isApplied, true)) {
                fold = {FoldKind::Map, true, namePath.inEnvelope, '/' + spellNames(m_tape->names(), namePath.names)};
                fold.reason = "too many member names to make each an attribute";
            }
        }
        std::vector<Fold*> placed;
        for (const PathId root : {Paths::record, Paths::envelope}) {
            for (const PathId id : paths.inTreeOrder(root)) {
                const NamePath namePath = namePathOf(paths, id);
                for (const FoldKind kind : {FoldKind::Pairs, FoldKind::Map}) {
                    const auto fold = m_folds.find({kind, namePath});
                    if (fold == m_folds.end() || (namePath.inEnvelope && paths[id].nodeCount == 0))
                        continue;
                    if (std::ranges::find(placed, &fold->second) == placed.end())
                        placed.push_back(&fold->second);
                    addPathsOf(fold->second, id, namePath);
                }
            }
        }
        for (Fold* fold : placed)
            m_profile.folds.push_back(std::move(*fold));
    }

    void addPathsOf(Fold& fold, PathId id, const NamePath& namePath) const
    {
        const Paths& paths = m_profile.paths();
        if (fold.kind == FoldKind::Pairs) {
            if (paths[id].kind == StepKind::Pair)
                fold.paths.push_back(id);
            return;
        }
        fold.isApplied = m_interpretation.maps.contains(namePath);
        fold.values = {{}};
        for (const PathId child : paths[id].children) {
            if (paths[child].kind == StepKind::Member)
                fold.paths.push_back(child);
        }
    }

    Profile& m_profile;
    const Settings& m_settings;
    std::shared_ptr<const Tape> m_tape;
    const Job& m_job;
    Interpretation m_interpretation;
    std::map<std::pair<FoldKind, NamePath>, Fold> m_folds;
    std::set<std::string> m_foundMaps;
};

} // namespace

void findInterpretation(Profile& profile, const std::shared_ptr<const Tape>& tape, const Job& job)
{
    InterpretationFinder(profile, tape, job).run();
}

} // namespace pathlens
