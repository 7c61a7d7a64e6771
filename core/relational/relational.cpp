#include "core/relational/relational.h"

#include "core/profile/values/moment_text.h"
#include "core/profile/values/number_text.h"
#include "core/relational/cell_text.h"
#include "core/relational/reference_links.h"
#include "core/relational/shape_graph.h"
#include "core/relational/table_captions.h"
#include "core/relational/table_rows.h"
#include "core/xsd/declared.h"

#include <algorithm>

namespace pathlens {
namespace {

// The sizes of a column that the XSD leaves open, in a model of the XSD alone.
constexpr std::uint32_t usualIntegerDigits = 20;
constexpr std::uint32_t usualFractionDigits = 10;
constexpr std::uint32_t usualSecondDigits = 6;

constexpr std::size_t recordsInASlice = 2048;

struct CellMeasures {
    std::uint64_t filled = 0;
    std::uint32_t bytes = 0;
    std::uint32_t integerDigits = 0;
    std::uint32_t fractionDigits = 0;

    void add(std::string_view cell, const ColumnType& type)
    {
        CellMeasures one{cell.empty() ? 0U : 1U, static_cast<std::uint32_t>(cell.size())};
        if (type.integerDigits == openDigits || type.fractionDigits == openDigits) {
            const std::optional<NumberText> number = readNumber(cell);
            one.integerDigits = number ? number->integerDigits : 0;
            one.fractionDigits =
                static_cast<std::uint32_t>((number ? number->fraction : readMoment(cell).value().fraction).size());
        }
        merge(one);
    }

    void merge(const CellMeasures& other)
    {
        filled += other.filled;
        bytes = std::max(bytes, other.bytes);
        integerDigits = std::max(integerDigits, other.integerDigits);
        fractionDigits = std::max(fractionDigits, other.fractionDigits);
    }
};

/// By table and column.
using ModelMeasures = IdVector<TableId, std::vector<CellMeasures>>;

ModelMeasures measureRows(const RelationalModel& model, const Profile* profile, const Job& job)
{
    ModelMeasures all;
    for (const RelationalTable& table : model.tables)
        all.add(std::vector<CellMeasures>(table.columns.size()));
    if (profile == nullptr)
        return all;

    const TableRows rows(model, *profile, job);
    const std::span<const RecordIndex> records = profile->records();
    const std::size_t slices = (records.size() + recordsInASlice - 1) / recordsInASlice;
    std::vector<ModelMeasures> byWorker(job.threadCount(), all);
    parallelFor(job, slices + 1, [&](std::size_t item, unsigned worker) {
        const TableRowSink sink = [&](TableId table, const RowCells& row) {
            for (const std::uint32_t at : row.written) {
                if (const TableCell& cell = row.cells[at])
                    byWorker[worker][table][at].add(*cell, model.tables[table].columns[at].type);
            }
        };
        if (item == 0) {
            rows.walkEnvelope(sink);
            return;
        }
        const std::span<const RecordIndex> rest = records.subspan((item - 1) * recordsInASlice);
        rows.walk(rest.first(std::min(recordsInASlice, rest.size())), sink);
    });
    for (const ModelMeasures& part : byWorker) {
        for (const TableId table : model.tableIds()) {
            for (std::size_t at = 0; at < part[table].size(); ++at)
                all[table][at].merge(part[table][at]);
        }
    }
    return all;
}

void settleSizes(ColumnType& type, const CellMeasures& measured, bool leavesRoom)
{
    const std::uint32_t usualFraction = type.isNumeric() ? usualFractionDigits : usualSecondDigits;
    if (type.integerDigits == openDigits)
        type.integerDigits = std::max(measured.integerDigits, leavesRoom ? usualIntegerDigits : 1);
    if (type.fractionDigits == openDigits)
        type.fractionDigits = std::max(measured.fractionDigits, leavesRoom ? usualFraction : 0);
    type.maxBytes = std::max(type.maxBytes, measured.bytes);
}

} // namespace

std::shared_ptr<const RelationalModel> buildRelationalModel(const Profile* profile, const Xsd* xsd,
                                                            const RelationalOptions& options, const Job& job)
{
    RelationalOptions settled = options;
    const ModelSource atHand = xsd == nullptr       ? ModelSource::Data
                               : profile == nullptr ? ModelSource::Xsd
                                                    : ModelSource::Both;
    const ModelSource source = options.source.value_or(atHand);
    settled.source = source;
    if (source != ModelSource::Data && xsd == nullptr)
        throw Error("this model needs an XSD", "Load one (--xsd FILE)");
    if (source != ModelSource::Xsd && profile == nullptr)
        throw Error("this model needs data", "Name an input");

    ShapeGraph graph = surveyShapes(profile, source == ModelSource::Data ? nullptr : xsd, settled, job);
    shareShapes(graph, settled);
    auto model = std::make_shared<RelationalModel>(layOutTables(graph, settled));
    if (source != ModelSource::Data && profile != nullptr) {
        if (const std::optional<Error> mismatch = namespaceMismatch(*xsd, *profile->pathIndex))
            model->notes.emplace_back(mismatch->what());
    }

    if (profile != nullptr) {
        linkReferences(*model, *profile);
        applyCaptions(*model, *profile);
    }

    const ModelMeasures measures = measureRows(*model, profile, job);
    for (const TableId id : model->tableIds()) {
        RelationalTable& table = model->tables[id];
        table.rowCount = measures[id].front().filled;
        for (std::size_t at = 0; at < table.columns.size(); ++at) {
            RelationalColumn& column = table.columns[at];
            column.isRequired &= measures[id][at].filled == table.rowCount;
            if (column.role == TableColumnRole::Value)
                settleSizes(column.type, measures[id][at], source == ModelSource::Xsd);
        }
    }
    return model;
}

} // namespace pathlens
