#include "core/query/xquery.h"

#include "core/base/json_text.h"
#include "core/base/text.h"
#include "core/profile/paths/path_index.h"
#include "core/query/saxon_process.h"
#include "core/read/table_input.h"
#include "core/tape/serialize.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>

namespace pathlens {
namespace {

constexpr std::size_t saxonBatchBytes = std::size_t{64} << 10;
constexpr std::size_t saxonBatchRecords = 500;
constexpr std::size_t mostKeptErrors = 100;

bool goesAsJson(const Tape& tape, NodeId node)
{
    return tape.notation() == Notation::Plain && tape.sourceOf(node).format == Format::Json;
}

void appendForSaxon(std::string& out, const Tape& tape, NodeId node)
{
    (goesAsJson(tape, node) ? appendJson : appendXml)(out, tape, node, {});
}

/// The top-level nodes from `first` up to `end`: each XML document, and then all JSON values, as an array if several.
std::vector<std::string> wholeDocuments(const Tape& tape, NodeId first, NodeId end, const Job& job)
{
    std::vector<std::string> documents;
    std::string json;
    bool isArray = false;
    for (NodeId node = first; node < end; node = tape[node].end) {
        job.throwIfCancelled();
        if (!goesAsJson(tape, node)) {
            appendForSaxon(documents.emplace_back(), tape, node);
            continue;
        }
        isArray = !json.empty() || tape[node].has(Node::inArray);
        json += json.empty() ? "" : ",";
        appendForSaxon(json, tape, node);
    }
    if (!json.empty())
        documents.push_back(isArray ? "[" + json + "]" : std::move(json));
    return documents;
}

std::vector<std::string> wholeDocuments(const std::vector<Input>& inputs, const Job& job)
{
    if (inputs.empty())
        return {};
    const std::shared_ptr<const Tape> tape = readTape(inputs, {}, job);
    return wholeDocuments(*tape, 0, tape->size(), job);
}

/// Follows the rows of the tables that were profiled, to give each source the cell beside it.
class SecondCells {
public:
    explicit SecondCells(const XQuery& query) : m_column(query.secondColumn)
    {
        for (const std::string& name : query.inputs) {
            const std::optional<TableInput> table = rereadableTableOf(name);
            if (!table)
                throw Error("a second column needs a file with documents in another column",
                            "Name a CSV file or SQLite table, and the column of its documents", {name});
            m_tables.push_back(*table);
        }
    }

    /// Sources come in order. No document stands for NULL or a blank cell. Throws Error.
    const std::vector<std::string>& beside(const Source& source)
    {
        if (&source == m_source)
            return m_documents;
        seek(source);
        m_documents.clear();
        m_source = &source;
        const std::string cell = m_row.cells[m_index].value_or("");
        const std::string_view text = trimmed(cell);
        if (text.find_first_of("<{[") == 0)
            m_documents = wholeDocuments({{fmt::format("{}, column {}", source.name, m_column), cell}}, {.threads = 1});
        else if (!text.empty())
            appendJsonString(m_documents.emplace_back(), cell);
        return m_documents;
    }

private:
    void seek(const Source& source)
    {
        for (;;) {
            while (m_reader && m_reader->next(m_row)) {
                if (m_row.document.name == source.path)
                    return;
            }
            if (m_tables.empty())
                throw Error("this row is no longer in its table", "Read the input again", {source.name});
            m_reader.emplace(m_tables.front());
            const std::vector<std::string>& columns = m_reader->columns();
            m_index = static_cast<std::size_t>(std::ranges::find(columns, m_column) - columns.begin());
            if (m_index == columns.size())
                throw Error(fmt::format("there is no other column '{}'", m_column),
                            fmt::format("Choose one of: {}", fmt::join(columns, ", ")), {m_tables.front().file});
            m_tables.pop_front();
        }
    }

    std::string m_column;
    std::deque<TableInput> m_tables;
    std::optional<RowReader> m_reader;
    std::size_t m_index = 0;
    TableRow m_row;
    const Source* m_source = nullptr;
    std::vector<std::string> m_documents;
};

std::string reasonOf(const SaxonOutcome& outcome)
{
    std::string_view text = trimmed(outcome.text);
    if (text.ends_with('.'))
        text.remove_suffix(1);
    return std::string(text);
}

Error queryError(const XQuery& query, const SaxonOutcome& outcome)
{
    const QString line = toQString(query.text).split('\n').value(qsizetype{outcome.line} - 1).trimmed();
    return Error(reasonOf(outcome), {}, {query.name, outcome.line, outcome.column}, line.toStdString());
}

Error recordError(const Profile& profile, RecordIndex record, const SaxonOutcome& outcome)
{
    const Tape& tape = profile.pathIndex->tape();
    const NodeId node = profile.pathIndex->recordNode(record);
    const std::optional<std::string_view> key = profile.keyOf(record);
    return Error(fmt::format("record {}{} fails{}: {}", record + 1, key ? fmt::format(" ({})", *key) : "",
                             outcome.line == 0 ? "" : fmt::format(" at line {} of the query", outcome.line),
                             reasonOf(outcome)),
                 {}, {tape.sourceOf(node).name, tape.line(node)});
}

/// Sends a message of one entry, and waits for its outcome.
SaxonOutcome askSaxon(SaxonProcess& saxon, std::initializer_list<std::span<const std::string>> lists, const Job& job)
{
    std::string message;
    for (const std::span<const std::string> list : lists)
        SaxonProcess::appendList(message, list);
    saxon.send(message);
    return saxon.receive(job).at(0);
}

/// Keeps a few batches of records on their way, so that no thread of Java waits and neither side piles up data.
XQuerySummary runOnRecords(SaxonProcess& saxon, const XQuery& query, const Profile& profile, const Sink& sink,
                           const Job& job)
{
    const Tape& tape = profile.pathIndex->tape();
    std::span<const RecordIndex> records = profile.records();
    if (query.limit != 0 && query.limit < records.size())
        records = records.first(query.limit);
    std::optional<SecondCells> cells;
    if (!query.secondColumn.empty())
        cells.emplace(query);

    XQuerySummary summary;
    std::size_t sent = 0;
    std::string document;
    const auto sendBatch = [&] {
        std::string message;
        const std::size_t end = std::min(records.size(), sent + saxonBatchRecords);
        for (; sent < end && message.size() < saxonBatchBytes; ++sent) {
            const NodeId node = profile.pathIndex->recordNode(records[sent]);
            document.clear();
            appendForSaxon(document, tape, node);
            SaxonProcess::appendList(message, {&document, 1});
            SaxonProcess::appendList(message, cells ? std::span(cells->beside(tape.sourceOf(node)))
                                                    : std::span<const std::string>());
        }
        saxon.send(message);
    };

    const std::size_t window = std::size_t{4} * job.threadCount();
    for (std::size_t pending = 0; summary.records < records.size(); --pending) {
        for (; pending < window && sent < records.size(); ++pending)
            sendBatch();
        std::string output;
        for (const SaxonOutcome& outcome : saxon.receive(job)) {
            const RecordIndex record = records[summary.records++];
            if (!outcome.hasFailed) {
                output += outcome.text;
                summary.empty += outcome.text.empty() ? 1 : 0;
            } else if (!query.keepGoing) {
                sink(output);
                throw recordError(profile, record, outcome);
            } else if (summary.failed++ < mostKeptErrors) {
                summary.errors.push_back(recordError(profile, record, outcome));
            }
        }
        sink(output);
        job.report(Stage::Writing, summary.records, records.size());
    }
    return summary;
}

} // namespace

XQueryRun::XQueryRun(XQuery query, const Job& job) : m_query(std::move(query))
{
    if (!m_query.secondColumn.empty() && !m_query.second.empty())
        throw Error("$v2 is either a second input or a second column", "Leave out one of them");
    if (!m_query.secondColumn.empty() && m_query.isWhole)
        throw Error("the whole input has no row to take a second column from", "Run the query on each record");
    m_saxon = std::make_unique<SaxonProcess>(xqueryFormatNames()[static_cast<std::size_t>(m_query.format)],
                                             job.threadCount());
    std::string message;
    SaxonProcess::appendList(message, {&m_query.text, 1});
    m_saxon->send(message);
}

XQueryRun::~XQueryRun() = default;

XQuerySummary XQueryRun::run(const Profile& profile, const Sink& sink, const Job& job)
{
    if (const SaxonOutcome compiled = m_saxon->receive(job).at(0); compiled.hasFailed)
        throw queryError(m_query, compiled);

    std::vector<Input> second;
    second.reserve(m_query.second.size());
    for (const std::string& name : m_query.second)
        second.push_back({name, std::nullopt});
    if (const SaxonOutcome parsed = askSaxon(*m_saxon, {wholeDocuments(second, job)}, job); parsed.hasFailed)
        throw Error("Saxon cannot take the second input: " + reasonOf(parsed));

    XQuerySummary summary;
    if (m_query.isWhole) {
        const Tape& tape = profile.pathIndex->tape();
        const SaxonOutcome outcome = askSaxon(*m_saxon, {wholeDocuments(tape, 0, tape.size(), job), {}}, job);
        if (outcome.hasFailed)
            throw queryError(m_query, outcome);
        sink(outcome.text);
        summary.records = 1;
        summary.empty = outcome.text.empty() ? 1 : 0;
    } else {
        summary = runOnRecords(*m_saxon, m_query, profile, sink, job);
    }

    summary.traces = m_saxon->diagnostics();
    if (summary.records != 0 && summary.empty == summary.records)
        summary.notes.emplace_back("The query gave nothing. $v1 is a document node, so paths start as in $v1/*/name, "
                                   "or $v1/fn:map for JSON; *:name matches in any namespace.");
    if (m_query.second.empty() && m_query.secondColumn.empty() && m_query.text.find("$v2") != std::string::npos)
        summary.notes.emplace_back("$v2 is empty, since there is no second input or column.");
    return summary;
}

} // namespace pathlens
