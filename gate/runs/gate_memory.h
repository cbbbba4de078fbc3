// What one run of the gate takes from history, and leaves there. No fault of history is thrown.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gate/runs/live_sides.h"
#include "runner/history/backlog.h"

namespace specgate::inline gate {

class GateMemory {
public:
    // Made before any command runs, since a build may write into the tree.
    GateMemory(const Change& change, const GatePlan& plan, const LiveOptions& options);

    // Runs one API or suite, with an earlier run of base in place of a new one where that is safe.
    BothSides run(const std::string& source, SidesToRun sides);

    // Adds both sides to history. Returns what the verdict should say of reuse and of faults.
    std::vector<std::string> remember(const BothSides& records);

private:
    std::optional<BothSides> run_with_kept_base(const std::string& source, SidesToRun sides);
    void keep_base(const std::string& source, const RunRecord& base);
    void mark_known_flakes(RunRecord& head) const;
    std::string fingerprint_of(const std::string& source) const;
    void warn(const std::string& warning);

    const Change& change_;
    const LiveOptions& options_;
    TestedCode head_code_;
    std::string conditions_;  // All that a run of base depends on.
    bool is_trusted_ = false;
    std::vector<StandingFailure> known_flakes_;
    std::set<std::string> fresh_bases_;  // The sources whose base has run just now.
    std::vector<std::string> notes_;
    bool has_warned_ = false;
};

}  // namespace specgate::inline gate
