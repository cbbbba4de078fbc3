// Tests an API's service at the merge base and in the working tree.
#pragma once

#include "gate/plan/gate_plan.h"
#include "gate/reruns/reruns.h"
#include "gate/runs/checkouts.h"

namespace specgate::inline gate {

struct LiveOptions {
    std::string base_record;  // A file to use instead of running base; may be empty.
    std::string head_record;  // The same for head.
    int workers = 1;
    bool allows_writes = false;
    Progress progress;
    std::function<void(size_t done, size_t total)> count_case;
    bool forbids_reuse = false;  // Base is run even if history has such a run.
    std::string tool_version;
};

// Is given the ways to run both sides, and decides how much of that is needed.
using RunSides = std::function<BothSides(SidesToRun)>;

class LiveSides {
public:
    LiveSides(BothCheckouts& checkouts, const LiveOptions& options)
        : checkouts_(checkouts), options_(options) {}

    // Throws an Error with the line for a mistake in head's settings. Starts nothing.
    void check(const GatedApi& api) const;

    BothSides test(const GatedApi& api, const RunSides& run) const;

private:
    std::shared_ptr<ApiTester> make_tester(const GatedApi& api, GateSide side,
                                           const Api& spec) const;
    ChosenRun open_head(const GatedApi& api) const;
    ChosenRun open_base(const GatedApi& api, const Api& spec) const;

    BothCheckouts& checkouts_;
    const LiveOptions& options_;
};

}  // namespace specgate::inline gate
