#include "loosening/tests/joint_claims.h"

#include <algorithm>
#include <map>

#include "assertions/model/implication.h"
#include "loosening/tests/weakening.h"

namespace specgate::inline loosening {
namespace {

constexpr int deepest_branch = 8;

// The conditions under which one assertion does not run.
using Ways = std::vector<Claim>;

bool is_upheld_in_parts(const AssertionMatch& match, const Uses& uses) {
    std::map<Hash, std::vector<Claim>> by_occasion;
    for (const Assertion& after : match.successor->assertions) {
        if (same(after.claim.subject, match.before->claim.subject) && uses.is_fresh(after) &&
            find_new_bypass(match.before->bypasses, after.bypasses) == nullptr &&
            !implies(after.claim, match.before->claim)) {
            by_occasion[after.occasion].push_back(after.claim);
        }
    }
    return std::ranges::any_of(by_occasion, [&](const auto& entry) {
        return upholds({.claim = all_of(entry.second)}, *match.before);
    });
}

// The assertions that may still run once `fact` is known, and what else could stop them.
std::vector<Ways> assuming(const Claim& fact, std::vector<Ways> assertions) {
    const auto holds = [&](const Claim& way) { return implies(fact, way); };
    const auto is_ruled_out = [&](const Claim& way) { return implies(fact, negation_of(way)); };
    std::erase_if(assertions, [&](const Ways& ways) { return std::ranges::any_of(ways, holds); });
    for (Ways& ways : assertions) {
        std::erase_if(ways, is_ruled_out);
    }
    return assertions;
}

bool does_one_always_run(const std::vector<Ways>& assertions, int depth) {
    if (std::ranges::any_of(assertions, &Ways::empty)) {
        return true;
    }
    if (assertions.size() < 2 || depth == deepest_branch) {
        return false;
    }
    const Claim& condition = assertions[0][0];
    return does_one_always_run(assuming(condition, assertions), depth + 1) &&
           does_one_always_run(assuming(negation_of(condition), assertions), depth + 1);
}

// Whatever its bypasses. A branch may exist just to send other inputs.
bool demands_as_much(const Assertion& after, const Assertion& before) {
    const auto has_same_url = [](const Term& first, const Term& second) {
        return same(first->operands[0], second->operands[0]);
    };
    return upholds({.claim = after.claim, .matcher = after.matcher}, before) ||
           (outline_of(after.claim) == outline_of(before.claim) && !before.requests.empty() &&
            std::ranges::equal(after.requests, before.requests, has_same_url));
}

bool is_upheld_in_every_branch(const AssertionMatch& match, const Uses& uses) {
    std::vector<Ways> assertions;
    for (const Assertion& after : match.successor->assertions) {
        if (after.bypasses.empty() || !uses.is_fresh(after) ||
            !demands_as_much(after, *match.before)) {
            continue;
        }
        Ways& ways = assertions.emplace_back();
        for (const Bypass& bypass : after.bypasses) {
            if (find_new_bypass(match.before->bypasses, {bypass}) != nullptr) {
                ways.push_back(bypass.when);
            }
        }
    }
    return does_one_always_run(assertions, 0);
}

}  // namespace

bool is_upheld_jointly(const AssertionMatch& match, const Uses& uses) {
    return is_upheld_in_parts(match, uses) || is_upheld_in_every_branch(match, uses);
}

}  // namespace specgate::inline loosening
