#include "core/base/json_text.h"
#include "core/base/text.h"
#include "core/base/whole_file.h"
#include "core/profile/counts/amounts.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/references/reference.h"
#include "core/report/report_rows.h"
#include "core/review/findings.h"
#include "core/review/gaps.h"
#include "core/summary/matrix.h"

#include <QStringList>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

namespace pathlens {
namespace {

constexpr qsizetype longestPageSample = 60;

/// A JSON string that cannot end the script element that holds it.
std::string pageString(std::string_view text)
{
    return absl::StrReplaceAll(jsonString(text), {{"<", "\\u003c"}});
}

template <typename Items, typename Spell>
std::string pageList(const Items& items, Spell spell)
{
    std::string list;
    for (const auto& item : items)
        list.append(list.empty() ? "" : ",\n").append(spell(item));
    return '[' + list + ']';
}

/// Writes what page.js reads.
class PageData {
public:
    PageData(const Profile& profile, const ReportOptions& options)
        : m_profile(profile), m_shown(disclosureOf(profile, options)), m_declared(options.declared.get()),
          m_reviews(options.reviews), m_job(options.job), m_columns(profile.types.size())
    {
        const std::vector<TypeId> reported = reportedTypes(profile, options);
        for (const Completeness& type : completenessByType(profile)) {
            if (std::ranges::find(reported, type.type) == reported.end())
                continue;
            m_columns[type.type] = m_types.size();
            m_types.push_back(type);
        }
    }

    void write(const Sink& sink) const
    {
        const std::vector<MatrixRow> rows = matrixRows(m_profile);
        const std::size_t records = m_profile.records().size();
        const std::size_t whole = m_profile.pathIndex->recordCount();
        const std::string totals = fmt::format(
            "{}{}, {}, {}. Every record is counted.",
            records == whole ? "" : "Filtered to " + formatCount(records) + " of ", formatCount(whole, "record"),
            formatCount(m_profile.types.size(), "type"), formatCount(rows.size(), "path"));
        sink(fmt::format(R"({{"title":{},"totals":{},"records":{},"guesses":[{},{},{}],"notes":{},)",
                         pageString(reportTitle(m_profile)), pageString(totals), records,
                         guess("Record", m_profile.record), guess("Key", m_profile.key), guess("Type", m_profile.type),
                         pageList(m_shown.notes(), pageString)));
        sink("\"types\":" + pageList(m_types, [&](const Completeness& type) {
                 return fmt::format(
                     R"({{"name":{},"records":{},"paths":{},"cells":{},"present":{},"filled":{},"share":{}}})",
                     pageString(m_shown.type(type.type)), m_profile.types[type.type].records, type.paths, type.cells,
                     type.present, type.filled, pageString(formatShare(type.filled, type.cells)));
             }));
        sink(",\"bands\":" + pageList(coverageDistribution(m_profile), [](const CoverageBand& band) {
                 return fmt::format("[{},{}]", pageString(band.label), band.paths.size());
             }));
        writeReview(sink);
        if (m_declared != nullptr)
            writeDeclared(sink);
        sink(",\"paths\":[");
        for (const MatrixRow& row : rows)
            sink((&row == rows.data() ? "" : ",\n") + pathRow(row));
        sink("]}");
    }

private:
    [[nodiscard]] std::string guess(std::string_view name, const Guess& guess) const
    {
        const Candidate choice = m_shown.choice(guess.chosen);
        return fmt::format("[{},{},{}]", pageString(name), pageString(choice.setting), pageString(choice.reason));
    }

    void writeDeclared(const Sink& sink) const
    {
        const std::string rows = pageList(declaredRows(m_profile, *m_declared), [&](const DeclaredRow& row) {
            return fmt::format("[{},{},{},{},{},{},{},{}]", pageString(m_shown.path(row.path)),
                               pageString(m_shown.label(row.label)), row.inEnvelope, pageString(row.status),
                               row.occurrences, pageString(row.occurs), pageString(row.type),
                               pageString(row.documentation));
        });
        sink(fmt::format(R"(,"declared":{{"summary":{},"notes":{},"rows":{}}})",
                         pageString(summarizeDeclared(*m_declared)), pageList(m_declared->notes, pageString), rows));
    }

    void writeReview(const Sink& sink) const
    {
        sink(",\"findings\":" + pageList(findFindings(m_profile, m_shown, m_job), [&](const Finding& finding) {
                 return fmt::format("[{},{},{}]", pageString(findingName(finding.kind)),
                                    pageString(m_shown.path(finding.path)), pageString(finding.message));
             }));
        sink(",\"reviews\":" + pageList(m_reviews, [&](const PathReviews::value_type& entry) {
                 return fmt::format("[{},{},{},{}]", pageString(m_shown.path(entry.first.text)), entry.first.inEnvelope,
                                    pageString(reviewStatusName(entry.second.status)), pageString(entry.second.note));
             }));
        Gaps gaps = findGaps(m_profile);
        sink(",\"gapSummary\":" + pageString(summarizeGaps(m_profile, gaps)));
        std::erase_if(gaps.expected, [](const ExpectedPath& expected) { return expected.gapCount == 0; });
        sink(",\"gaps\":" + pageList(gaps.expected, [&](const ExpectedPath& expected) {
                 return fmt::format(
                     "[{},{},{}]", pageString(gaps.hasList ? expected.path : m_shown.path(expected.path)),
                     pageString(expected.type == allTypes ? "all" : m_shown.type(expected.type)), expected.gapCount);
             }));
    }

    [[nodiscard]] std::string matrixCell(const PathStats& stats, std::size_t column) const
    {
        return fmt::format("[{},{},{},{},{},{}]", column, pageString(className(stats.pathClass)), stats.holders,
                           pageString(formatShare(stats.holders, stats.records)),
                           stats.filled == stats.holders ? "null"
                                                         : pageString(formatShare(stats.filled, stats.records)),
                           pageString(m_shown.condition(stats)));
    }

    [[nodiscard]] std::string pathRow(const MatrixRow& row) const
    {
        const PathStats& all = *m_profile.inventory.find(allTypes, row.path);
        QStringList samples;
        for (const std::string_view sample : all.samples) {
            const std::string_view shown = shownValue(m_profile, row.path, m_shown.value(row.path, sample));
            const QString text = toQString(shown.substr(0, 8 * longestPageSample));
            if (!text.isEmpty())
                samples << (text.size() > longestPageSample ? text.left(longestPageSample) + "…" : text);
        }
        if (hasMixedUnits(all)) {
            const std::string units = m_shown.showsEverything()
                                          ? describeUnitRanges(unitRanges(m_profile, all))
                                          : fmt::to_string(fmt::join(unitsOf(m_profile, all), ", "));
            samples = QStringList{toQString("mixed units: " + units)};
        }
        std::vector<std::string> cells;
        for (const PathStats& stats : m_profile.inventory.byType(row.path)) {
            if (const std::optional<std::size_t> column = m_columns[stats.type])
                cells.push_back(matrixCell(stats, *column));
        }
        const Path& path = m_profile.paths()[row.path];
        return fmt::format(
            R"({{"path":{},"label":{},"dataType":{},"about":{},"differs":{},"spread":{:.4f},"all":{},"cells":[{}]}})",
            pageString(m_shown.path(row.path)), pageString(m_shown.label(path.label)),
            pageString(dataTypeName(all.dataType.type)), pageString(samples.join(", ").toStdString()), row.differs,
            row.spread, matrixCell(all, 0), fmt::join(cells, ","));
    }

    const Profile& m_profile;
    Disclosure m_shown;
    const Declared* m_declared;
    const PathReviews& m_reviews;
    const Job& m_job;
    std::vector<Completeness> m_types;
    IdVector<TypeId, std::optional<std::size_t>> m_columns;
};

} // namespace

void writeHtmlReport(const Profile& profile, const ReportOptions& options, const Sink& sink)
{
    std::string page = resourceText("report/page.html");
    for (const auto& [mark, file] : {std::pair("@STYLE@", "report/page.css"), std::pair("@SCRIPT@", "report/page.js")})
        page.replace(page.find(mark), std::strlen(mark), resourceText(file));
    constexpr std::string_view dataMark = "@DATA@";
    sink(page.substr(0, page.find(dataMark)));
    PageData(profile, options).write(sink);
    sink(page.substr(page.find(dataMark) + dataMark.size()));
}

} // namespace pathlens
