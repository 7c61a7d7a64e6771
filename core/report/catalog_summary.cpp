#include "core/report/catalog_summary.h"

#include "core/base/text.h"
#include "core/base/text_table.h"
#include "core/profile/folds/map_finder.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/references/pointer_name.h"
#include "core/profile/references/record_title.h"
#include "core/profile/references/reference.h"
#include "core/report/attribute_name.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace pathlens {
namespace {

// A summary fits one screen, and a sentence is read in one breath.
constexpr std::size_t mostNamedInSentence = 3;
constexpr std::size_t mostRankedAttributes = 5;
constexpr std::size_t mostFirstRecords = 5;
constexpr std::size_t mostFirstColumns = 7;
constexpr std::size_t widestFirstValue = 80;
/// Types that are filled more alike than this are not worth a comparison.
constexpr double leastToldDifference = 0.05;

/// Names the first few, and counts the others.
Sentence firstFew(std::size_t count, const std::function<Sentence(std::size_t)>& clauseAt)
{
    std::vector<Sentence> clauses;
    // "1 more" would be no shorter than the name.
    const std::size_t named = count <= mostNamedInSentence + 1 ? count : mostNamedInSentence;
    for (std::size_t at = 0; at < named; ++at)
        clauses.push_back(clauseAt(at));
    if (count > clauses.size())
        clauses.push_back(Sentence() << formatCount(count - clauses.size()) + " more");
    return enumerated(clauses);
}

std::string_view verbFor(std::size_t count, std::string_view singular, std::string_view plural)
{
    return count == 1 ? singular : plural;
}

class Summarizer {
public:
    Summarizer(const Profile& profile, const Disclosure& shown, TypeId type)
        : m_profile(profile), m_paths(profile.paths()), m_shown(shown), m_type(type), m_title(findTitlePath(profile))
    {
        m_summary.allRecords = profile.records().size();
        for (const Completeness& sums : completenessByType(profile))
            m_summary.types.push_back({shown.type(sums.type), profile.types[sums.type].records, sums});
        m_summary.bands = coverageDistribution(profile, type);
        for (const CoverageBand& band : m_summary.bands) {
            for (const PathId path : band.paths)
                m_attributes.push_back(profile.inventory.find(type, path));
        }
        std::ranges::sort(m_attributes, {}, &PathStats::path);
        m_summary.attributes = m_attributes.size();
    }

    CatalogSummary summarize(std::string_view title)
    {
        m_summary.paragraphs.push_back(aboutRecords(title));
        if (!m_attributes.empty()) {
            m_summary.paragraphs.push_back(aboutAttributes());
            m_summary.paragraphs.push_back(aboutFilling());
            rankAttributes();
        }
        if (m_shown.showsEverything())
            takeFirstRecords();
        return std::move(m_summary);
    }

private:
    [[nodiscard]] Phrase attribute(PathId path) const { return attributePhrase(m_profile, m_shown, path); }

    [[nodiscard]] Phrase recordsOf(TypeId type, std::string text) const
    {
        return {std::move(text), Destination{.records = ofType(m_profile, type)}};
    }

    static Phrase toAttributes(std::string text)
    {
        return {std::move(text), Destination{.shows = Destination::Shows::Attributes}};
    }

    /// "3,000 Product records" where all have one element that says what they are.
    [[nodiscard]] std::string countedRecords() const
    {
        const std::span<const RecordIndex> records = m_profile.records();
        const PathIndex& pathIndex = *m_profile.pathIndex;
        const std::string_view element = records.empty() ? "" : pathIndex.element(records.front());
        const bool isTelling =
            !m_paths[Paths::record].keyPath && !isGeneric(nounOf(element)) && !looksLikeData(element) &&
            std::ranges::all_of(records, [&](RecordIndex record) { return pathIndex.element(record) == element; });
        // An array is named in the plural.
        const bool isPlural = readPointerName(element).isPlural;
        if (!isTelling || (isPlural && records.size() == 1))
            return formatCount(records.size(), "record");
        return formatCount(records.size(), fmt::format("“{}” record", visibleText(element)),
                           isPlural ? visibleText(element) : "");
    }

    [[nodiscard]] Paragraph aboutRecords(std::string_view title) const
    {
        Paragraph paragraph{"Records"};
        const std::size_t whole = m_profile.pathIndex->recordCount();
        const Phrase all = recordsOf(allTypes, countedRecords());
        Sentence& first = paragraph.add();
        if (m_summary.allRecords == whole)
            first << "There " << verbFor(whole, "is ", "are ") << all << " in " << visibleText(title);
        else
            first << "The filters leave " << all << " of the " << formatCount(whole) << " in " << visibleText(title);
        if (m_summary.types.size() > 1) {
            first << ", of " << formatCount(m_summary.types.size(), "type") << ": "
                  << firstFew(m_summary.types.size(), [&](std::size_t at) {
                         const TypeId type = m_summary.types[at].completeness.type;
                         return Sentence() << typeInSentence(m_shown, type) << " ("
                                           << recordsOf(type, formatCount(m_summary.types[at].records)) << ")";
                     });
        }
        first << ".";
        if (m_summary.allRecords != 0)
            addRoles(paragraph);
        if (m_type != allTypes && m_summary.types.size() > 1) {
            paragraph.add() << "What follows is about the "
                            << recordsOf(m_type, formatCount(m_profile.types[m_type].records, "record")) << " of type "
                            << typeInSentence(m_shown, m_type) << ".";
        }
        return paragraph;
    }

    void addRoles(Paragraph& paragraph) const
    {
        std::vector<Sentence> roles;
        if (m_profile.keyPath && m_paths[*m_profile.keyPath].kind == StepKind::Key)
            roles.push_back(Sentence() << "identified by the name that it is listed under");
        else if (m_profile.keyPath)
            roles.push_back(Sentence() << "identified by " << attribute(*m_profile.keyPath));
        if (m_title)
            roles.push_back(Sentence() << "named by " << attribute(*m_title));
        if (m_profile.typePath)
            roles.push_back(Sentence() << "given its type by " << attribute(*m_profile.typePath));
        if (!roles.empty())
            paragraph.add() << "A record is " << enumerated(roles) << ".";
        if (!m_profile.keyPath && m_summary.allRecords > 1)
            paragraph.add() << "No attribute serves as a key.";
    }

    [[nodiscard]] Paragraph aboutAttributes() const
    {
        Paragraph paragraph{"Attributes"};
        constexpr std::array<std::string_view, 3> meanings{" (present in every record)",
                                                           " (tied to a type or a condition)", ""};
        std::vector<Sentence> classes;
        for (const PathClass pathClass : {PathClass::Required, PathClass::Variant, PathClass::Optional}) {
            const auto count = std::ranges::count(m_attributes, pathClass, &PathStats::pathClass);
            if (count != 0)
                classes.push_back(Sentence()
                                  << toAttributes(formatCount(count) + ' ' + std::string(className(pathClass)))
                                  << meanings.at(indexOf(pathClass)));
        }
        const std::size_t records = m_profile.records(m_type).size();
        Sentence& first = paragraph.add() << verbFor(records, "The record has ", "The records have ")
                                          << toAttributes(formatCount(m_attributes.size(), "attribute"));
        if (records > 1 && classes.size() == 1 && m_attributes.front()->pathClass == PathClass::Required)
            first << ", which every record has";
        else if (records > 1)
            first << ": " << enumerated(classes);
        first << ".";
        addPairs(paragraph);
        addLists(paragraph);
        addReferences(paragraph);
        addHeaderData(paragraph);
        return paragraph;
    }

    void addPairs(Paragraph& paragraph) const
    {
        IdVector<PathId, std::uint8_t> isInPair(m_paths.size(), 0);
        std::vector<std::string_view> lists;
        std::size_t count = 0;
        for (const PathStats* stats : m_attributes) {
            const Path& path = m_paths[stats->path];
            isInPair[stats->path] = path.kind == StepKind::Pair || isInPair[path.parent] != 0 ? 1 : 0;
            count += isInPair[stats->path];
            const std::string_view list = path.step.substr(0, path.step.find('['));
            if (path.kind == StepKind::Pair && std::ranges::find(lists, list) == lists.end())
                lists.push_back(list);
        }
        if (count == 0)
            return;
        paragraph.add() << toAttributes(formatCount(count)) << " of them " << verbFor(count, "comes", "come")
                        << " from the name/value " << verbFor(lists.size(), "list ", "lists ")
                        << firstFew(lists.size(), [&](std::size_t at) { return Sentence() << visibleText(lists[at]); })
                        << ".";
    }

    void addLists(Paragraph& paragraph) const
    {
        std::vector<const PathStats*> lists = m_attributes;
        std::erase_if(lists, [&](const PathStats* stats) {
            const Path& path = m_paths[stats->path];
            return !path.isList || stats->maxRepeat < 2 || path.kind == StepKind::Pair ||
                   m_paths.innermostList(path.parent);
        });
        if (lists.empty())
            return;
        std::ranges::stable_sort(lists, std::greater(), &PathStats::nodeCount);
        paragraph.add() << "A record can repeat " << firstFew(lists.size(), [&](std::size_t at) {
            return Sentence() << attribute(lists[at]->path) << " (up to " << formatCount(lists[at]->maxRepeat)
                              << " times)";
        }) << ".";
    }

    void addReferences(Paragraph& paragraph) const
    {
        std::vector<PathId> paths;
        for (const Reference& reference : referencesOf(m_profile)) {
            if (!m_paths[reference.path].inEnvelope && m_profile.inventory.find(m_type, reference.path) != nullptr)
                paths.push_back(reference.path);
        }
        if (!paths.empty())
            paragraph.add() << firstFew(paths.size(),
                                        [&](std::size_t at) { return Sentence() << attribute(paths[at]); })
                            << verbFor(paths.size(), " refers", " refer") << " to other entries of the catalog.";
    }

    void addHeaderData(Paragraph& paragraph) const
    {
        const auto count =
            static_cast<std::size_t>(std::ranges::count_if(m_paths.inTreeOrder(Paths::envelope), [&](PathId id) {
                const PathStats* stats = m_profile.inventory.find(allTypes, id);
                return stats != nullptr && stats->valueCount != 0 && !m_paths[id].namesPair;
            }));
        if (count != 0)
            paragraph.add() << "The header data has " << toAttributes(formatCount(count, "further attribute")) << ".";
    }

    [[nodiscard]] Paragraph aboutFilling() const
    {
        Paragraph paragraph{"Filled"};
        const auto never = static_cast<std::size_t>(std::ranges::count(m_attributes, 0U, &PathStats::filled));
        const std::size_t always = m_summary.bands.back().paths.size();
        const std::size_t seldom = m_summary.bands.front().paths.size() - never;
        if (always == m_attributes.size()) {
            paragraph.add() << "Every record fills every attribute.";
            return paragraph;
        }
        std::vector<Sentence> clauses;
        const auto add = [&](std::size_t count, std::string_view where) {
            if (count == 0)
                return;
            if (clauses.empty())
                clauses.push_back(Sentence() << toAttributes(formatCount(count, "attribute"))
                                             << verbFor(count, " is", " are") << " filled " << where);
            else
                clauses.push_back(Sentence() << toAttributes(formatCount(count)) << " " << where);
        };
        add(always, "in every record");
        add(seldom, "in under 10% of the records");
        add(never, "in no record");
        if (!clauses.empty())
            paragraph.add() << enumerated(clauses) << ".";
        addCompleteness(paragraph);
        return paragraph;
    }

    void addCompleteness(Paragraph& paragraph) const
    {
        std::vector<Completeness> types;
        Completeness sum;
        for (const TypeShare& type : m_summary.types) {
            if (type.completeness.cells == 0 || (m_type != allTypes && type.completeness.type != m_type))
                continue;
            sum.cells += type.completeness.cells;
            sum.filled += type.completeness.filled;
            // A type of a few records is full by itself, since only they say what its attributes are.
            if (type.records >= Disclosure::fewestRecords)
                types.push_back(type.completeness);
        }
        if (sum.cells == 0)
            return;
        Sentence& sentence = paragraph.add() << "On average a record fills " << formatShare(sum.filled, sum.cells)
                                             << " of the attributes that apply to it";
        const auto share = [](const Completeness& type) {
            return static_cast<double>(type.filled) / static_cast<double>(type.cells);
        };
        std::ranges::stable_sort(types, {}, share);
        if (!types.empty() && share(types.back()) - share(types.front()) >= leastToldDifference) {
            const auto worded = [&](const Completeness& type) {
                return Sentence() << formatShare(type.filled, type.cells) << " for "
                                  << recordsOf(type.type, typeInSentence(m_shown, type.type));
            };
            sentence << ", from " << worded(types.front()) << " to " << worded(types.back());
        }
        sentence << ".";
    }

    /// Those with values, the best filled first. Of equals, the analyst's own come first, and constants last.
    [[nodiscard]] std::vector<const PathStats*> byFilling() const
    {
        std::vector<const PathStats*> ranked = m_attributes;
        std::erase_if(ranked, [&](const PathStats* stats) {
            return stats->valueCount == 0 || stats->valueCount < stats->nodeCount / 2 ||
                   stats->path == m_profile.keyPath || stats->path == m_profile.typePath ||
                   m_paths[stats->path].kind == StepKind::Key || (stats->filled != 0 && stats->samples[0].empty());
        });
        std::ranges::stable_sort(ranked, std::greater(), [&](const PathStats* stats) {
            return std::tuple(stats->filled, !m_profile.captionOf(stats->path).name.empty(), stats->distinctCount > 1);
        });
        return ranked;
    }

    void rankAttributes()
    {
        std::vector<const PathStats*> ranked = byFilling();
        const auto named = [&](const PathStats* stats) {
            return FilledAttribute{attributeName(m_profile, m_shown, stats->path), stats};
        };
        // With few attributes, neither list takes what belongs in the other.
        std::size_t best = 0;
        for (; best < std::min(ranked.size(), mostRankedAttributes); ++best) {
            const PathStats* stats = ranked[best];
            if (stats->filled == 0 || (stats->filled < stats->records && best * 2 >= ranked.size()))
                break;
            m_summary.bestFilled.push_back(named(stats));
        }
        ranked.erase(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(best));
        std::ranges::stable_sort(ranked, {}, &PathStats::filled);
        for (const PathStats* stats : ranked) {
            if (stats->filled == stats->records || m_summary.worstFilled.size() == mostRankedAttributes)
                break;
            if (stats->pathClass != PathClass::Variant)
                m_summary.worstFilled.push_back(named(stats));
        }
    }

    [[nodiscard]] std::vector<PathId> firstColumns() const
    {
        std::vector<PathId> columns;
        for (const std::optional<PathId>& path : {m_profile.keyPath, m_title, m_profile.typePath}) {
            if (path && std::ranges::count(columns, *path) == 0)
                columns.push_back(*path);
        }
        std::vector<const PathStats*> ranked = byFilling();
        // A column that is mostly empty, constant, or only the first of several values says little of a record.
        std::ranges::stable_sort(ranked, {}, [&](const PathStats* stats) {
            return std::tuple(m_profile.captionOf(stats->path).name.empty(), stats->filled <= stats->records / 2,
                              stats->distinctCount<2, stats->maxRepeat> 1);
        });
        for (const PathStats* stats : ranked) {
            if (columns.size() < mostFirstColumns && stats->filled != 0 && stats->path != m_title)
                columns.push_back(stats->path);
        }
        return columns;
    }

    void takeFirstRecords()
    {
        const std::vector<PathId> columns = firstColumns();
        FirstRecords& first = m_summary.firstRecords;
        for (const PathId path : columns)
            first.headings.push_back(attributeName(m_profile, m_shown, path));
        const std::span<const RecordIndex> records = m_profile.records(m_type);
        for (const RecordIndex record :
             records.first(columns.empty() ? 0 : std::min(records.size(), mostFirstRecords))) {
            FirstRecords::Row& row = first.rows.emplace_back(FirstRecords::Row{record, {}});
            for (const PathId path : columns)
                row.cells.push_back(
                    excerptText(shownValue(m_profile, path, firstValueIn(m_profile, record, path)), widestFirstValue));
        }
    }

    const Profile& m_profile;
    const Paths& m_paths;
    const Disclosure& m_shown;
    TypeId m_type;
    std::optional<PathId> m_title;
    std::vector<const PathStats*> m_attributes; ///< In tree order.
    CatalogSummary m_summary;
};

} // namespace

CatalogSummary summarizeCatalog(const Profile& profile, const Disclosure& shown, std::string_view title, TypeId type)
{
    return Summarizer(profile, shown, type).summarize(title);
}

} // namespace pathlens
