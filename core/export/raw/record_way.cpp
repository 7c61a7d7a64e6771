#include "core/export/raw/record_way.h"

#include "core/profile/paths/path_index.h"

#include <algorithm>

namespace pathlens {
namespace {

bool hasOneDocumentInEachSource(const Tape& tape)
{
    return std::ranges::all_of(tape.sources(), [&](const Source& source) {
        return source.first == source.end || tape[source.first].end == source.end;
    });
}

/// The nodes from a record's document down to the record.
std::vector<NodeId> chainTo(const Tape& tape, NodeId record)
{
    std::vector<NodeId> chain;
    for (NodeId node = tape.sourceOf(record).first; node <= record; ++node) {
        while (tape[node].end <= record)
            node = tape[node].end;
        chain.push_back(node);
    }
    return chain;
}

/// Lays the way out in shapes, for a syntax that takes one node at a time.
class TreeWay {
public:
    TreeWay(RecordWay& way, const Profile& profile, const Shapes& shapes, const DocumentSyntax& syntax)
        : m_way(&way), m_pathIndex(profile.pathIndex.get()), m_tape(&m_pathIndex->tape()),
          m_record(&shapes[Paths::record]), m_chain(chainTo(*m_tape, m_pathIndex->recordNode(0))),
          m_root(m_chain.front())
    {
        const auto& patterns = std::get<TreePatterns>(syntax.nodes);
        m_listsMembers = syntax.format == Format::Json && !(patterns.entries.empty() && patterns.memberRows.empty());
        const bool isJson = m_tape->sourceOf(m_root).format == Format::Json;
        m_depth = m_chain.size() - ((*m_tape)[m_root].name() == Names::item ? 1 : 0);
        // Only xmltodict's notation has the root element as a member.
        if (!isJson || (*m_tape)[m_root].name() == Names::item)
            m_chain.erase(m_chain.begin());
        const bool isArray = m_chain.empty() ? m_record->children.contains(Names::item) : nameAt(0) == Names::item;
        way.startsWithArray = isJson && !isArray && m_tape->sources().size() > 1 && !way.allowsBareRecords;
        way.hasNullRecords = m_record->has(Kind::Null);
        way.root.isRoot = true;
    }

    /// False if the records lie where such steps cannot follow.
    bool addLevels()
    {
        const std::span<const RecordPattern::Step> steps = m_way->pattern.steps();
        const bool isLoose = std::ranges::any_of(steps, &RecordPattern::Step::atAnyDepth);
        if (isLoose && (m_pathIndex->isRecursive() || m_pathIndex->recordAncestors().size() + 1 != m_depth))
            return false;
        RawShape* parent = &m_way->root;
        for (std::size_t at = 0; at < m_chain.size(); ++at) {
            // Where the pattern skips levels, the extract has shown which they are.
            const std::size_t fromEnd = m_chain.size() - at;
            const bool isWritten = fromEnd <= steps.size() && (!isLoose || fromEnd == 1);
            const RecordPattern::Step* step = isWritten ? &steps[steps.size() - fromEnd] : nullptr;
            RecordWay::Level& level = m_way->levels.emplace_back();
            level.shape.name = m_tape->names()[nameAt(at)];
            level.shape.repeats = level.shape.hasArrays = true;
            level.shape.isMember = step != nullptr && step->names.size() != 1 && nameAt(at) != Names::item;
            if (level.shape.isMember && !m_listsMembers)
                return false;
            if (level.shape.isMember)
                level.keys = step->names;
            parent->children[nameAt(at)] = &level.shape;
            parent = &level.shape;
        }
        parent->isRoot = true;
        parent->children = m_record->children;
        return true;
    }

    /// False if no child tells a bare record from a document.
    bool findMarks()
    {
        const RawShape& first = m_way->levels.front().shape;
        if (!first.isMember && first.name.role == Role::Child && !m_record->children.contains(nameAt(0)))
            m_way->onlyInDocuments = &first;
        std::set<NameId> inDocument;
        for (NodeId child = m_root + 1; child < (*m_tape)[m_root].end; child = (*m_tape)[child].end)
            inDocument.insert((*m_tape)[child].name());
        std::uint64_t mostHolders = m_way->onlyInDocuments != nullptr ? m_record->nodes - 1 : 0;
        for (const auto& [name, child] : m_record->children) {
            const std::uint64_t holders = m_pathIndex->paths()[child->paths.front()].parentCount;
            if (name != Names::item && !inDocument.contains(name) && holders > mostHolders) {
                mostHolders = holders;
                m_way->onlyInRecords = child;
            }
        }
        m_way->root.children.insert(m_record->children.begin(), m_record->children.end());
        return m_way->onlyInDocuments != nullptr || m_way->onlyInRecords != nullptr;
    }

private:
    [[nodiscard]] NameId nameAt(std::size_t level) const { return (*m_tape)[m_chain[level]].name(); }

    RecordWay* m_way;
    const PathIndex* m_pathIndex;
    const Tape* m_tape;
    const RawShape* m_record;
    std::vector<NodeId> m_chain; ///< To the first record, from below the node that a row's document is.
    NodeId m_root;
    std::size_t m_depth = 0; ///< The steps of the first record's path.
    bool m_listsMembers = false;
};

bool needsXPath(const RecordWay& way)
{
    const std::span<const RecordPattern::Step> steps = way.pattern.steps();
    if (steps.size() <= 1)
        return way.pattern.canNest();
    return !way.allowsBareRecords || !steps.front().names.empty() || !steps.back().names.empty();
}

} // namespace

std::unique_ptr<const RecordWay> findRecordWay(const Profile& profile, const Shapes& shapes,
                                               const DocumentSyntax& syntax, std::string_view title)
{
    if (profile.pathIndex->recordCount() == 0)
        return nullptr;
    auto way = std::make_unique<RecordWay>(
        RecordWay{RecordPattern(profile.record.chosen.setting), hasOneDocumentInEachSource(profile.pathIndex->tape())});
    if (std::holds_alternative<XPathPatterns>(syntax.nodes))
        return needsXPath(*way) ? std::move(way) : nullptr;

    TreeWay tree(*way, profile, shapes, syntax);
    if (!tree.addLevels()) {
        if (way->allowsBareRecords)
            return nullptr;
        throw Error(fmt::format("the views in {} cannot follow {} through the documents of an existing table", title,
                                profile.record.chosen.setting),
                    "Choose a record with one plain path, or let the export load the documents");
    }
    const bool isNeeded = way->levels.empty() ? way->startsWithArray : !way->allowsBareRecords || tree.findMarks();
    return isNeeded ? std::move(way) : nullptr;
}

} // namespace pathlens
