// The reading half of history.h.
#include <fmt/format.h>

#include "runner/history/history.h"

namespace specgate::inline runner {
namespace {

// `tables` gives the order of the join, which decides how much is read.
std::vector<PastResult> read_results(const SqlDatabase& database, const PastRun& run,
                                     std::string_view tables) {
    SqlQuery query(
        database,
        fmt::format("SELECT source, name, operation, status, pending, violations, message FROM {} "
                    "AND check_id = checks.id AND run = (SELECT id FROM runs WHERE uid = ?)",
                    tables));
    std::vector<PastResult> results;
    for (query.with(run.uid); query.next();) {
        results.push_back({query.text(0), query.text(1), query.text(2),
                           status_named(query.text(3)).value_or(Status::skipped), query.text(4),
                           query.text(5), query.text(6)});
    }
    return results;
}

}  // namespace

std::vector<PastRun> History::runs() const {
    SqlQuery query(
        database_,
        "SELECT uid, time, kind, commit_id, is_dirty, commit_time, depth, name, is_whole "
        "FROM runs JOIN sources ON run = id "
        "ORDER BY commit_time, depth, kind <> 'base', time, uid");
    std::vector<PastRun> runs;
    while (query.next()) {
        if (runs.empty() || runs.back().uid != query.text(0)) {
            const TestedCode code{query.text(3), query.number(4) != 0, query.number(5),
                                  query.number(6)};
            runs.push_back({query.text(0), query.number(1), query.text(2), code});
        }
        runs.back().is_whole[query.text(7)] = query.number(8) != 0;
    }
    return runs;
}

std::vector<PastResult> History::results_of(const PastRun& run) const {
    return read_results(database_, run, "results CROSS JOIN checks WHERE true");
}

std::vector<PastResult> History::notable_results_of(const PastRun& run) const {
    return read_results(database_, run, "checks CROSS JOIN results WHERE had_trouble");
}

std::vector<OperationCounts> History::counts_of(const PastRun& run) const {
    SqlQuery query(database_,
                   "SELECT source, operation, sum(status = 'passed'), sum(status = 'failed'), "
                   "sum(status = 'flaky'), sum(status = 'skipped') "
                   "FROM results CROSS JOIN checks ON check_id = checks.id "
                   "WHERE run = (SELECT id FROM runs WHERE uid = ?) GROUP BY source, operation");
    const auto count = [&](int column) { return static_cast<size_t>(query.number(column)); };
    std::vector<OperationCounts> counts;
    for (query.with(run.uid); query.next();) {
        counts.push_back({query.text(0), query.text(1), count(2), count(3), count(4), count(5)});
    }
    return counts;
}

std::optional<KeptBase> History::find_base(const std::string& fingerprint) const {
    SqlQuery query(database_,
                   "SELECT time, record FROM bases WHERE fingerprint = ? AND time BETWEEN ? AND ?");
    const Moment now = present_moment();
    if (!query.with(fingerprint, now - one_day, now).next()) {
        return std::nullopt;
    }
    return KeptBase{query.number(0), query.text(1)};
}

}  // namespace specgate::inline runner
