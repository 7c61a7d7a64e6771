#include "core/export/raw/mapping_stages.h"

#include "core/export/raw/document_reader.h"
#include "core/export/raw/losses.h"
#include "core/export/raw/mapping_survey.h"
#include "core/export/raw/typing.h"
#include "core/profile/paths/path_index.h"

#include <algorithm>

namespace pathlens {
namespace {

/// Leaves room for later values, unless that is too little for the input's or too much for the target.
ColumnType roomyType(const Sql& sql, const ColumnType& measured)
{
    const ColumnType roomy = mappedColumnType(measured.type);
    const bool holdsAll = measured.type == DataType::Integer || (measured.fractionDigits <= roomy.fractionDigits &&
                                                                 measured.integerDigits <= roomy.integerDigits);
    return holdsAll && !sql.demotes(roomy) ? roomy : measured;
}

/// Joins one level after another, and takes at each the texts that start there.
class MappingStages {
public:
    MappingStages(const XPathMapping& mapping, const RawLayout& layout, const Job& job)
        : m_mapping(&mapping), m_layout(&layout), m_sql(layout.sql), m_profile(layout.model->profile.get()),
          m_steps(mapping, *m_profile, layout.shapes, m_sql->dialect().target.title),
          m_survey(surveyMapping(mapping, m_steps, m_profile->pathIndex->tape(), job)), m_syntax(&chosenSyntax()),
          m_typing(*m_sql, m_syntax->texts, *m_profile, allTypes), m_query(layout, *m_syntax), m_stages(m_query.stages),
          m_reader(m_query.reader.get()), m_texts(mapping.columns.size())
    {
    }

    MappingQuery build()
    {
        openRecords();
        try {
            goToRows();
        } catch (const Error& error) {
            throw Error(error.cause, "Leave that step out, or load the CSV that extract writes", {m_mapping->file});
        }
        std::string columns = fmt::format("{} AS {}", m_rowIds.front(), m_sql->name("record_id"));
        for (std::size_t at = 0; at < m_texts.size(); ++at)
            columns += fmt::format(",\n    {} AS {}", typed(at), m_sql->name(m_mapping->columns[at].name));
        return {fmt::format("{}SELECT {}\nFROM {}", m_stages.prefix(), columns, m_stages.source()),
                lossesOf(*m_syntax)};
    }

private:
    [[nodiscard]] std::vector<std::string> lossesOf(const DocumentSyntax& syntax) const
    {
        std::map<std::string_view, std::vector<std::string>> places;
        const auto add = [&](const RawShape& shape, const ColumnType& type, const std::string& place) {
            if (const std::string_view loss = lossOfValues(*m_sql, syntax, shape, type); !loss.empty())
                places[loss].push_back(place);
        };
        const auto addTest = [&](const RawStep& step, const std::string& owner) {
            if (step.test != nullptr)
                add(*step.shape->toName.back().shape, {DataType::Text}, "a predicate of " + owner);
        };
        for (const MappingSteps::Level& level : m_steps.levels)
            addTest(level.step, "the repeating element");
        for (std::size_t at = 0; at < m_steps.columns.size(); ++at) {
            if (m_steps.columns[at].path.gives != PlainPath::Gives::LocalName)
                add(*m_steps.columns[at].shape, m_survey[at].type, m_mapping->columns[at].name);
            for (const RawStep& step : m_steps.columns[at].steps)
                addTest(step, m_mapping->columns[at].name);
        }
        std::vector<std::string> notes;
        notes.reserve(places.size());
        for (const auto& loss : places)
            notes.push_back(
                fmt::format("{} {}: {}.", m_sql->dialect().target.title, loss.first, fmt::join(loss.second, ", ")));
        return notes;
    }

    [[nodiscard]] const DocumentSyntax& chosenSyntax() const
    {
        const DocumentSyntax& quick = *m_layout->syntax;
        const bool crossesMap = std::ranges::any_of(
            m_steps.levels, [](const MappingSteps::Level& level) { return level.step.shape->isMember; });
        return quick.exact != nullptr && (crossesMap || !lossesOf(quick).empty()) ? *quick.exact : quick;
    }

    void openRecords()
    {
        const bool needsName =
            !m_steps.recordName.empty() || std::ranges::any_of(m_steps.columns, [](const MappingSteps::Column& column) {
                return column.level == 0 && column.path.gives == PlainPath::Gives::LocalName;
            });
        if (needsName && !m_layout->loads())
            throw Error(fmt::format("a view in {} cannot read the root element's name from an existing table",
                                    m_sql->dialect().target.title),
                        "Write * for it, or let the export load the documents", {m_mapping->file});
        if (needsName)
            m_name = m_stages.keep("r.element");
        const RecordColumns record = m_query.openRecords({m_steps.read, true});
        m_rowIds = {record.id};
        if (!record.ordinal.empty())
            m_rowIds.push_back(record.ordinal);
        if (!m_steps.recordName.empty())
            m_query.keepRows(m_typing.isAmong(m_name, {&m_steps.recordName, 1}));
    }

    void goToRows()
    {
        if (const RawStep& record = m_steps.levels.front().step; record.test != nullptr) {
            const std::string text = m_reader->readText(*record.shape, record.shape->toName);
            m_reader->finishTexts(true);
            m_query.keepRows(m_typing.isAmong(text, record.test->spellings));
        }
        readTexts(0);
        for (std::size_t at = 1; at < m_steps.levels.size(); ++at) {
            const MappingSteps::Level& level = m_steps.levels[at];
            const ListColumns list = m_reader->joinList({&level.step, 1}, m_rowIds, false);
            m_rowIds.push_back(list.ordinal);
            m_name = list.key;
            if (level.position != 0)
                m_query.keepRows(fmt::format("{} = {}", list.ordinal, level.position));
            readTexts(at);
        }
        m_reader->finishTexts(false);
    }

    void readTexts(std::size_t level)
    {
        for (std::size_t at = 0; at < m_texts.size(); ++at) {
            const MappingSteps::Column& column = m_steps.columns[at];
            if (column.level != level)
                continue;
            const auto picksByPosition = [](const RawStep& step) {
                return step.test != nullptr && step.whenSeveral.empty();
            };
            if (!std::get<TreePatterns>(m_syntax->nodes).picksInOrder &&
                std::ranges::any_of(column.steps, picksByPosition))
                throw Error(fmt::format("{}: a view in {} cannot take a position after a test",
                                        m_mapping->columns[at].name, m_sql->dialect().target.title),
                            {});
            m_texts[at] = column.path.gives == PlainPath::Gives::LocalName
                              ? m_name
                              : m_reader->readText(*m_steps.levels[level].step.shape, column.steps);
            if (column.path.gives == PlainPath::Gives::Text && !m_sql->dialect().quirks.takesEmptyForNull)
                m_texts[at] = filled(m_syntax->texts.unlessEmpty, m_texts[at]);
        }
    }

    [[nodiscard]] std::string typed(std::size_t at) const
    {
        const SurveyedColumn& column = m_survey[at];
        const ColumnType type = roomyType(*m_sql, column.type);
        if (type.type == DataType::Text)
            return m_texts[at];
        const std::string text = m_typing.trim(m_texts[at]);
        return m_sql->cast(type.type == DataType::Boolean ? fmt::format("LOWER({})", text)
                                                          : m_typing.standardMoment(text, type, column.layouts),
                           type);
    }

    const XPathMapping* m_mapping;
    const RawLayout* m_layout;
    const Sql* m_sql;
    const Profile* m_profile;
    MappingSteps m_steps;
    std::vector<SurveyedColumn> m_survey;
    const DocumentSyntax* m_syntax;
    Typing m_typing;
    DocumentQuery m_query;
    Stages& m_stages;
    DocumentReader* m_reader;
    std::vector<std::string> m_texts; ///< By column.
    std::vector<std::string> m_rowIds;
    std::string m_name; ///< The column with the name of the level's node, where that varies.
};

} // namespace

ColumnType mappedColumnType(DataType type)
{
    constexpr std::uint32_t wholeDigits = 26;
    constexpr std::uint32_t decimals = 12;
    constexpr std::uint32_t secondDigits = 6;
    if (type == DataType::Decimal)
        return {.type = type, .integerDigits = wholeDigits, .fractionDigits = decimals};
    return {.type = type, .fractionDigits = type >= DataType::Time && type != DataType::Text ? secondDigits : 0};
}

MappingQuery mappingInStages(const XPathMapping& mapping, const RawLayout& layout, const Job& job)
{
    return MappingStages(mapping, layout, job).build();
}

} // namespace pathlens
