#include "runner/cases/witnesses.h"

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace specgate::inline runner {
namespace {

constexpr size_t max_witnesses = 3;

// One operation may have used up its quota, so a 403 always takes two.
size_t quorum_for(int status, size_t witnesses) {
    return status == 403 || witnesses != 1 ? 2 : 1;
}

std::optional<Lockout> question(const std::vector<const Case*>& witnesses, int status,
                                const Repeat& repeat) {
    const size_t quorum = quorum_for(status, witnesses.size());
    Lockout lockout{status};
    size_t left = witnesses.size();
    for (const Case* witness : witnesses) {
        if (lockout.witnesses.size() + left-- < quorum) {
            break;
        }
        if (repeat(*witness) == status) {
            lockout.witnesses.push_back(witness);
        }
        if (lockout.witnesses.size() == quorum) {
            return lockout;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<int> outcome_of(const Result& result) {
    const auto is_hang_up = [](const Violation& violation) {
        return violation.id.rule == Rule::broken_response;
    };
    const bool was_sent =
        result.response_status != no_answer || std::ranges::any_of(result.violations, is_hang_up);
    return was_sent ? std::optional(result.response_status) : std::nullopt;
}

void Witnesses::note(const Case& test_case, const Result& result) {
    const bool has_worked = is_success(result.response_status) && !result.expects_refusal;
    if (has_worked && !test_case.story && known_.insert(test_case.operation).second) {
        (only_reads(test_case) ? reads_ : writes_)
            .push_back({&test_case, contains(result.curl, "\n")});
    }
}

// The best are secured as the rebuffed operation is, and take a single request.
std::vector<const Case*> Witnesses::choose(std::vector<Witness> witnesses, const Rebuff& rebuff) {
    std::ranges::stable_sort(witnesses, {}, [&](const Witness& witness) {
        const bool is_unlike = needs_credentials(*witness.test_case->operation) !=
                               needs_credentials(*rebuff.operation);
        return std::pair(is_unlike, witness.needs_resources);
    });
    std::vector<const Case*> chosen;
    for (const Witness& witness : witnesses) {
        if (witness.test_case->operation != rebuff.operation && chosen.size() < max_witnesses) {
            chosen.push_back(witness.test_case);
        }
    }
    return chosen;
}

// A service may go on serving reads while it refuses all writes.
std::optional<Lockout> Witnesses::find_lockout(const Rebuff& rebuff, const Repeat& repeat) const {
    const std::vector<const Case*> reads = choose(reads_, rebuff);
    std::optional<Lockout> lockout = question(reads, rebuff.status, repeat);
    if (!lockout && (reads.empty() || !is_safe_method(rebuff.operation->method))) {
        lockout = question(choose(writes_, rebuff), rebuff.status, repeat);
    }
    return lockout;
}

bool persists(const Lockout& lockout, const Repeat& repeat) {
    return std::ranges::all_of(
        lockout.witnesses, [&](const Case* witness) { return repeat(*witness) == lockout.status; });
}

}  // namespace specgate::inline runner
