#include "core/convert/conversion.h"

#include "core/model/row_walker.h"
#include "core/profile/paths/path_index.h"

#include <condition_variable>
#include <mutex>

namespace pathlens {
namespace {

/// A task of this many cells is worth a change of threads, and its block stays in the processor's cache.
constexpr std::uint64_t cellsInTask = 30'000;

/// A task whose records hold far more than the average hands its rows over whenever they take this much memory.
constexpr std::size_t mostBlockBytes = 1U << 20U;

/// Rows that wait for their turn.
class RowBlock {
public:
    explicit RowBlock(std::size_t columns) : m_row(columns) {}

    void add(RowWalker& walker)
    {
        for (std::size_t column = 0; column < m_row.size(); ++column) {
            const std::optional<std::string_view> cell = walker.cell(column);
            m_sizes.push_back(cell ? cell->size() : isNull);
            if (cell)
                m_texts += *cell;
        }
    }

    [[nodiscard]] bool isFull() const { return m_texts.size() + m_sizes.size() * sizeof(std::size_t) > mostBlockBytes; }

    /// Empties the block, and returns how many rows it had.
    std::size_t handOver(const std::function<void(ConvertedRow)>& write)
    {
        const char* text = m_texts.data();
        std::size_t rows = 0;
        for (auto size = m_sizes.begin(); size != m_sizes.end(); ++rows) {
            for (std::optional<std::string_view>& cell : m_row) {
                cell.reset();
                if (const std::size_t bytes = *size++; bytes != isNull)
                    cell.emplace(std::exchange(text, text + bytes), bytes);
            }
            write(m_row);
        }
        m_sizes.clear();
        m_texts.clear();
        return rows;
    }

private:
    static constexpr std::size_t isNull = SIZE_MAX;

    std::string m_texts;
    std::vector<std::size_t> m_sizes;
    std::vector<std::optional<std::string_view>> m_row;
};

/// Lets numbered tasks go on one after another.
class TaskTurns {
public:
    /// False if the turn will never come, since an earlier task has failed or the job is cancelled.
    bool waitFor(std::size_t task, const Job& job)
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, job.stop, [&] { return m_current == task || m_current == none; });
        return m_current == task;
    }

    void passOn(std::size_t task) { moveTo(task + 1); }
    void giveUp() { moveTo(none); }

private:
    static constexpr std::size_t none = SIZE_MAX;

    void moveTo(std::size_t task)
    {
        const std::scoped_lock lock(m_mutex);
        m_current = std::max(m_current, task);
        m_changed.notify_all();
    }

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::size_t m_current = 0;
};

struct RowWorker {
    RowWorker(const Profile& profile, const View& table) : walker(profile, table), block(table.columns.size()) {}

    RowWalker walker;
    RowBlock block;
};

} // namespace

Conversion::Conversion(std::shared_ptr<const Model> tables, ConvertOptions options, Job job)
    : m_tables(std::move(tables)), m_options(std::move(options)), m_job(std::move(job))
{
    m_result.recordCount = profile().records().size();
    for (const View& table : m_tables->views)
        m_cellCount += table.rowCount * table.columns.size();
}

std::vector<std::string> Conversion::inputFiles() const
{
    std::vector<std::string> files = m_options.otherFiles;
    for (const Source& source : profile().pathIndex->tape().sources())
        files.push_back(source.path);
    return files;
}

void Conversion::writeRows(const View& table, std::string writtenAs, const std::function<void(ConvertedRow)>& write)
{
    const std::span<const RecordIndex> records = profile().records();
    const bool isOfRecords = table.kind != ViewKind::Envelope;
    const std::size_t mostTasks = isOfRecords ? std::max<std::size_t>(records.size(), 1) : 1;
    const std::size_t tasks = std::min<std::size_t>(table.rowCount * table.columns.size() / cellsInTask + 1, mostTasks);

    ConvertedTable written{std::move(writtenAs), 0, table.columns.size()};
    TaskTurns turns;
    const auto handOver = [&](std::size_t task, RowBlock& block) {
        if (!turns.waitFor(task, m_job))
            return false;
        m_job.throwIfCancelled();
        const std::size_t rows = block.handOver(write);
        written.rows += rows;
        m_cellsDone += rows * table.columns.size();
        m_job.report(Stage::Writing, m_cellsDone, m_cellCount);
        return true;
    };
    const auto walk = [&](std::size_t task, RowWorker& worker) {
        const std::size_t first = records.size() * task / tasks;
        if (isOfRecords)
            worker.walker.start(records.subspan(first, records.size() * (task + 1) / tasks - first));
        while (worker.walker.next()) {
            worker.block.add(worker.walker);
            if (worker.block.isFull() && !handOver(task, worker.block))
                return;
        }
        if (handOver(task, worker.block))
            turns.passOn(task);
    };

    std::vector<std::unique_ptr<RowWorker>> workers(m_job.threadCount());
    parallelFor(m_job, tasks, [&](std::size_t task, unsigned worker) {
        try {
            if (!workers[worker])
                workers[worker] = std::make_unique<RowWorker>(profile(), table);
            walk(task, *workers[worker]);
        } catch (...) {
            turns.giveUp();
            throw;
        }
    });
    m_job.throwIfCancelled();
    m_result.tables.push_back(std::move(written));
}

} // namespace pathlens
