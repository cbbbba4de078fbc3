#include "gate/history/history_view.h"

#include <algorithm>

#include "gate/history/project_history.h"

namespace specgate::inline gate {
namespace {

std::vector<PastRun> runs_of_branch(const History& history) {
    const std::optional<Repository> repository = find_repository();
    const auto tip = repository ? repository->find_commit("HEAD") : std::nullopt;
    return tip ? runs_leading_to(*repository, *tip, history.runs()) : history.runs();
}

}  // namespace

Backlog read_backlog(Branches branches) {
    if (!std::filesystem::exists(history_path())) {
        return {};
    }
    const History history(history_path());
    return backlog_of(history,
                      branches == Branches::all ? history.runs() : runs_of_branch(history));
}

RunGrid read_run_grid(size_t run_count) {
    if (!std::filesystem::exists(history_path())) {
        return {};
    }
    const History history(history_path());
    const std::vector<PastRun> runs = runs_of_branch(history);
    RunGrid grid{
        {runs.end() - static_cast<std::ptrdiff_t>(std::min(run_count, runs.size())), runs.end()}};

    std::map<std::pair<std::string, std::string>, std::vector<OperationCounts>> rows;
    for (size_t column = 0; column < grid.runs.size(); ++column) {
        for (const OperationCounts& counts : history.counts_of(grid.runs[column])) {
            std::vector<OperationCounts>& cells = rows[{counts.source, counts.operation}];
            cells.resize(grid.runs.size());
            cells[column] = counts;
        }
    }
    for (auto& [key, cells] : rows) {
        grid.rows.push_back({key.first, key.second, std::move(cells)});
    }
    return grid;
}

}  // namespace specgate::inline gate
