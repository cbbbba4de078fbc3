// Finds the timeouts, sleeps and polling loops that now allow the code more time.
#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "assertions/model/lists.h"
#include "loosening/finding/unpaired.h"
#include "loosening/tests/matching.h"

namespace specgate::inline loosening {
namespace {

// Stands for the side that has no such wait.
const Assertion no_bound;

// The longest first.
std::vector<const Wait*> waits_of(const Test& test, Wait::Type type) {
    auto waits = pointers_to(test.waits, [&](const Wait& wait) { return wait.type == type; });
    std::ranges::stable_sort(waits, std::greater(), &Wait::seconds);
    return waits;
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

// A new wait may be for new assertions, so it counts only if the test checks what it did.
bool checks_the_same(const Test& before, const Test& after) {
    return after.assertions.size() <= before.assertions.size() &&
           expectations_of(before) == expectations_of(after);
}

std::optional<AssertionMatch> find_longer(const Test& test, const Test& successor,
                                          Wait::Type type) {
    Unpaired<Wait> waits{waits_of(test, type), waits_of(successor, type)};
    const auto& [before, after] = waits;
    const bool keeps_count = before.size() == after.size();
    waits.take_pairs([](const Wait& old, const Wait& now) { return old.seconds == now.seconds; });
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
