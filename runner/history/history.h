// Every run, in one SQLite file. Each write is whole or absent, whoever else writes or is killed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/history/past_run.h"
#include "runner/history/sql.h"

namespace specgate::inline runner {

// How the checks of one operation fared in one run.
struct OperationCounts {
    std::string source;
    std::string operation;  // Empty for all the tests that concern none.
    size_t passed = 0;
    size_t failed = 0;
    size_t flaky = 0;
    size_t skipped = 0;
};

struct KeptBase {
    Moment time = 0;
    std::string record;  // As JSON.
};

// Every function throws an Error if the file is damaged, unwritable or locked for too long.
class History {
public:
    // Creates the file if there is none.
    explicit History(const std::string& path);

    // Returns false if the run was there already.
    bool add(const PastRun& run, const std::vector<PastResult>& results);

    // In the order of their commits, and for each commit base first, then by time.
    std::vector<PastRun> runs() const;

    std::vector<PastResult> results_of(const PastRun& run) const;

    // Only of the checks that were in trouble in some run.
    std::vector<PastResult> notable_results_of(const PastRun& run) const;

    std::vector<OperationCounts> counts_of(const PastRun& run) const;

    // Removes these runs, and gives their space back.
    void remove(const std::vector<PastRun>& runs);

    // Runs of base that a gate may use in place of its own. They last for a day.
    void keep_base(const std::string& fingerprint, const std::string& record);
    std::optional<KeptBase> find_base(const std::string& fingerprint) const;

private:
    SqlDatabase database_;
};

// Adds the runs that `to` lacks, and returns how many those were. Kept bases are not copied.
size_t copy_runs(const History& from, History& to);

}  // namespace specgate::inline runner
