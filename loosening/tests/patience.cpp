#include "loosening/tests/patience.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

namespace specgate::inline loosening {
namespace {

using Waits = std::vector<const Wait*>;

// Stands for the side that has no such wait.
const Assertion no_bound;

// The longest first.
Waits waits_of(const Test& test, Wait::Type type) {
    Waits waits;
    for (const Wait& wait : test.waits) {
        if (wait.type == type) {
            waits.push_back(&wait);
        }
    }
    std::ranges::stable_sort(waits, std::greater(), &Wait::seconds);
    return waits;
}

// Leaves on each side the waits that the other does not have.
void cancel_out(Waits& before, Waits& after) {
    std::erase_if(before, [&](const Wait* wait) {
        const auto kept = std::ranges::find(after, wait->seconds, &Wait::seconds);
        if (kept == after.end()) {
            return false;
        }
        after.erase(kept);
        return true;
    });
}

std::set<Hash> expectations_of(const Test& test) {
    std::set<Hash> expectations;
    for (const Assertion& assertion : test.assertions) {
        const Term& expected = assertion.claim.expected;
        if (!assertion.is_incidental) {
            expectations.insert(combine(static_cast<Hash>(assertion.claim.relation),
                                        expected ? expected->outline : 0));
        }
    }
    return expectations;
}

// A wait that comes with new checks serves them. Without any, it serves the old ones.
bool checks_the_same(const Test& before, const Test& after) {
    return after.assertions.size() <= before.assertions.size() &&
           expectations_of(before) == expectations_of(after);
}

std::optional<AssertionMatch> find_longer(const Test& test, const Test& successor,
                                          Wait::Type type) {
    Waits before = waits_of(test, type);
    Waits after = waits_of(successor, type);
    const bool keeps_count = before.size() == after.size();
    cancel_out(before, after);
    const bool may_serve_new_checks = type == Wait::option || !keeps_count;
    if (may_serve_new_checks && !checks_the_same(test, successor)) {
        return std::nullopt;
    }
    for (size_t index = 0; index < after.size(); ++index) {
        const bool is_new = index >= before.size();
        if (after[index]->seconds > (is_new ? after[index]->usual : before[index]->seconds)) {
            return AssertionMatch{&test, is_new ? &no_bound : &before[index]->bound, &successor,
                                  &after[index]->bound};
        }
    }
    if (type == Wait::test_limit && after.empty() && !before.empty() &&
        std::isinf(before[0]->usual)) {
        return AssertionMatch{&test, &before[0]->bound, &successor, &no_bound};
    }
    return std::nullopt;
}

}  // namespace

std::vector<AssertionMatch> find_longer_waits(const Successors& successors) {
    std::vector<AssertionMatch> matches;
    for (const auto& [test, successor] : successors) {
        for (const Wait::Type type :
             {Wait::pause, Wait::deadline, Wait::option, Wait::test_limit}) {
            if (const std::optional<AssertionMatch> match = find_longer(*test, *successor, type)) {
                matches.push_back(*match);
            }
        }
    }
    return matches;
}

}  // namespace specgate::inline loosening
