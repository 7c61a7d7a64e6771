#include "core/export/raw/mapping_survey.h"

#include "core/base/text.h"
#include "core/export/raw/moment_layout.h"
#include "core/query/extract.h"

#include <algorithm>

namespace pathlens {
namespace {

/// A further column, whose counts tell whether steps can stand for the XPath of the `owner`.
struct MappingProbe {
    std::size_t owner = 0;
    std::string xpath;
    bool findsGroups = false; ///< Any match is one too many. Otherwise only several are.
};

std::vector<MappingProbe> probesFor(const XPathMapping& mapping, const MappingSteps& steps)
{
    std::vector<MappingProbe> probes;
    for (std::size_t at = 0; at < steps.columns.size(); ++at) {
        const MappingSteps::Column& column = steps.columns[at];
        const auto written = std::span(column.path.steps).last(column.steps.size());
        for (std::size_t step = 0; step < written.size(); ++step) {
            if (column.steps[step].shape->repeats)
                probes.push_back({at, written[step].xpath});
        }
        // An element with only attributes has the empty text, which in a typed column is NULL either way.
        if (column.path.gives == PlainPath::Gives::Value && column.shape->has(Kind::Group)) {
            const std::string_view xpath = trimmed(mapping.columns[at].xpath);
            probes.push_back({at,
                              fmt::format("{}/self::node()[not(text())][*{}]", xpath == "/" ? "" : xpath,
                                          mapping.columns[at].type == DataType::Text ? " or @*" : ""),
                              true});
        }
    }
    return probes;
}

std::uint32_t digitsFrom(std::string_view text, std::size_t start)
{
    text.remove_prefix(std::min(start, text.size()));
    return static_cast<std::uint32_t>(std::ranges::find_if_not(text, isDigit) - text.begin());
}

/// False for a value that is not of the column's type.
bool addToSurvey(SurveyedColumn& column, std::string_view written)
{
    ColumnType& type = column.type;
    type.maxBytes = std::max(type.maxBytes, static_cast<std::uint32_t>(written.size()));
    written = trimmed(written);
    if (type.type == DataType::Text || written.empty())
        return true;
    std::string buffer;
    const std::optional<std::string_view> text =
        standardText({Kind::Text, written}, {type.type, type.spelling}, buffer);
    if (!text)
        return false;
    if (const std::size_t point = text->find('.'); point != std::string_view::npos)
        type.fractionDigits = std::max(type.fractionDigits, digitsFrom(*text, point + 1));
    if (type.isNumeric())
        type.integerDigits = std::max(type.integerDigits, digitsFrom(*text, text->starts_with('-') ? 1 : 0));
    else if (type.type != DataType::Boolean)
        column.layouts.insert(layoutOfMoment(written, {type.type, type.spelling}));
    return true;
}

} // namespace

std::vector<SurveyedColumn> surveyMapping(const XPathMapping& mapping, const MappingSteps& steps, const Tape& tape,
                                          const Job& job)
{
    const auto refusal = [&](std::size_t column, const std::string& cause, const std::string& remedy) {
        return Error(mapping.columns[column].name + ": " + cause, remedy, {mapping.file, mapping.columns[column].line});
    };
    std::vector<SurveyedColumn> survey;
    XPathMapping probing = mapping;
    for (MappedColumn& column : probing.columns) {
        survey.push_back(
            {{column.type, column.type == DataType::Boolean ? Spelling::CapitalisedBoolean : Spelling::Standard}});
        column.type = DataType::Text;
    }
    const std::vector<MappingProbe> probes = probesFor(mapping, steps);
    for (const MappingProbe& probe : probes)
        probing.columns.push_back({mapping.columns[probe.owner].name, probe.xpath});

    std::optional<Error> misfit;
    Extractor extractor(probing);
    const auto addRow = [&](NodeId, std::span<const std::optional<std::string_view>> cells) {
        for (std::size_t at = 0; at < survey.size() && !misfit; ++at) {
            const std::string_view text = cells[at].value_or("");
            if (!addToSurvey(survey[at], text))
                misfit = refusal(at,
                                 fmt::format("'{}' is not of the type {}", toQString(text).left(40).toStdString(),
                                             dataTypeName(survey[at].type.type)),
                                 "Map the column as text, and convert it in SQL");
        }
    };
    extractor.run(tape, addRow, job);

    const ExtractReport report = extractor.report();
    if (report.rows == 0)
        throw Error("the mapping gives no row in the input",
                    "Correct the repeating element, or give an input that has it",
                    {mapping.file, mapping.repeatingLine});
    for (std::size_t at = 0; at < probes.size(); ++at) {
        const MappingProbe& probe = probes[at];
        const ColumnCounts& counts = report.columns[survey.size() + at];
        if (probe.findsGroups && counts.matches != 0)
            throw refusal(probe.owner,
                          fmt::format("the element has no text of its own in {}", formatCount(counts.matches, "row")),
                          "Map a child or an attribute, or end the path with /text() to get NULL there");
        if (counts.several != 0)
            throw refusal(probe.owner,
                          fmt::format("{} has several matches in {}, and a view takes one", probe.xpath,
                                      formatCount(counts.several, "row")),
                          "Pick one with [1] or a predicate, or make it the repeating element");
    }
    if (misfit)
        throw Error(*misfit);
    return survey;
}

} // namespace pathlens
