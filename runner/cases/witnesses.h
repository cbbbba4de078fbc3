// Tells an operation's own refusal from a service that has stopped serving, by sending again some
// cases of other operations that have worked.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "runner/calls/session.h"
#include "runner/records/run_record.h"

namespace specgate::inline runner {

// Requests that worked get this status now.
struct Lockout {
    int status = 0;
    std::vector<const Case*> witnesses;
};

// The status of the case's answer, or `no_answer`. Nothing if it was not sent, or timed out.
std::optional<int> outcome_of(const Result& result);

// Runs a case once more, and gives that outcome.
using Repeat = std::function<std::optional<int>(const Case&)>;

class Witnesses {
public:
    // Keeps each operation's first case that has worked.
    void note(const Case& test_case, const Result& result);

    // Nothing if the service still serves, or if too few cases have worked to tell.
    std::optional<Lockout> find_lockout(const Rebuff& rebuff, const Repeat& repeat) const;

private:
    struct Witness {
        const Case* test_case = nullptr;
        bool needs_resources = false;
    };

    static std::vector<const Case*> choose(std::vector<Witness> witnesses, const Rebuff& rebuff);

    std::vector<Witness> reads_;
    std::vector<Witness> writes_;
    std::set<const Operation*> known_;
};

// Whether each of its witnesses still gets that status.
bool persists(const Lockout& lockout, const Repeat& repeat);

}  // namespace specgate::inline runner
