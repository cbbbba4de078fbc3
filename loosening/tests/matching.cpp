#include "loosening/tests/matching.h"

#include <algorithm>
#include <array>
#include <set>

#include "assertions/model/lists.h"
#include "loosening/tests/copies.h"
#include "loosening/tests/counterparts.h"
#include "loosening/tests/dead_ends.h"
#include "loosening/tests/weakening.h"

namespace specgate::inline loosening {
namespace {

// From the surest to the least sure.
constexpr std::array edits = {
    Likeness::same_subject, Likeness::other_inputs, Likeness::other_inputs_and_values,
    Likeness::other_row,    Likeness::rewritten,    Likeness::same_facet};

bool is_identical(const Assertion& after, const Assertion& before) {
    return same(after.claim.subject, before.claim.subject) &&
           identity_of(after.claim) == identity_of(before.claim) && upholds(after, before);
}

bool is_unmoved(const Assertion& after, const Assertion& before) {
    return is_identical(after, before) && follows_same_requests(after, before) &&
           std::ranges::equal(after.rows, before.rows, {}, &SourceLine::text, &SourceLine::text) &&
           after.line.text == before.line.text;
}

// To look inside a value shows that it is there, and may still be the edited form of another check.
bool holds_in_passing(const Assertion& before, const Assertion& after) {
    return wants_presence(before.claim) && !same(before.claim.subject, after.claim.subject);
}

bool stands_in_for(const Assertion& after, const Assertion& before) {
    return follows_same_requests(after, before) && upholds(after, before);
}

// The same whichever way round a comparison of two unknowns is written.
Hash key_of(const Claim& claim) {
    if (!claim.subject) {
        return 0;
    }
    const bool is_swappable = claim.expected && !claim.expected->literal;
    return is_swappable ? std::min(claim.subject->identity, mirror_of(claim).subject->identity)
                        : claim.subject->identity;
}

Hash key_of(const Assertion& assertion) {
    Hash key = key_of(assertion.claim);
    for (const Term& request : assertion.requests) {
        key = combine(key, request->identity);
    }
    return key;
}

// The assertions that the change added, each with its test, by their subjects.
using Additions = std::multimap<Hash, std::pair<const Test*, const Assertion*>>;

class Matcher {
public:
    Matcher(const SuiteChange& change, const Successors& successors, const ApiChanges& apis)
        : change_(change), successors_(successors), apis_(apis) {}

    // The surest matches come first, since a new assertion replaces only one old one.
    Matching match() {
        collect_affected_assertions();
        settle_on_same_claim(is_unmoved);
        settle_on_same_claim(is_identical);
        settle_within_successor(upholds);
        std::erase_if(open_, [&](const AssertionMatch& one) { return uses_.uphold_jointly(one); });
        pair_up(Likeness::weakened_in_place, Candidates::reachable);
        settle_by_other_tests();
        for (const Likeness likeness : edits) {
            pair_up(likeness, Candidates::reachable);
        }
        for (const Likeness likeness : edits) {
            pair_up(likeness, Candidates::cut_off);
        }
        pair_up(Likeness::remnant, Candidates::reachable);
        pair_up(Likeness::same_test, Candidates::reachable);
        return {open_, heirs_, successors_, find_unused()};
    }

private:
    enum class Candidates { reachable, cut_off };

    using Criterion = bool (*)(const Assertion& after, const Assertion& before);

    void collect_affected_assertions() {
        const Copies copies(change_.head);
        for (const Test& test : change_.base.tests) {
            const Test* successor = successors_.contains(&test) ? successors_.at(&test) : nullptr;
            add_heir(test, successor);
            if (successor != nullptr && fingerprint_of(test) == fingerprint_of(*successor)) {
                unchanged_.insert(successor);
            } else if (const Test* copy = successor == nullptr ? copies.find(test) : nullptr) {
                add_heir(test, copy);
            } else {
                collect(test, successor);
            }
        }
    }

    void add_heir(const Test& test, const Test* heir) {
        std::vector<const Test*>& heirs = heirs_[&test];
        if (heir != nullptr && std::ranges::find(heirs, heir) == heirs.end()) {
            heirs.push_back(heir);
        }
    }

    void collect(const Test& test, const Test* successor) {
        for (const Assertion& assertion : test.assertions) {
            // A test may stop using a fixture, and with it the fixture's own checks.
            const bool is_in_use =
                assertion.fixture.empty() ||
                (successor != nullptr && successor->fixtures.contains(assertion.fixture));
            if (is_in_use && !assertion.is_incidental && can_fail(assertion) &&
                !is_repeated_case(assertion, test)) {
                open_.push_back({&test, &assertion, successor});
            }
        }
    }

    bool settle_with(const Assertion& after, const AssertionMatch& match, Criterion criterion) {
        const bool settles = criterion(after, *match.before) && !uses_.is_spent_for(after, match);
        if (settles && !holds_in_passing(*match.before, after)) {
            uses_.add(after, match);
        }
        return settles;
    }

    bool settle_in(const Test& test, const AssertionMatch& match, Criterion criterion) {
        return std::ranges::any_of(test.assertions, [&](const Assertion& after) {
            return settle_with(after, match, criterion);
        });
    }

    void settle_within_successor(Criterion criterion) {
        std::erase_if(open_, [&](const AssertionMatch& match) {
            return match.successor != nullptr && settle_in(*match.successor, match, criterion);
        });
    }

    // A large table has thousands of assertions in one test, so they are looked up by claim.
    void settle_on_same_claim(Criterion criterion) {
        std::map<const Test*, std::multimap<Hash, const Assertion*>> indexes;
        std::erase_if(open_, [&](const AssertionMatch& match) {
            if (match.successor == nullptr) {
                return false;
            }
            const auto [index, is_new] = indexes.try_emplace(match.successor);
            if (is_new) {
                for (const Assertion& after : match.successor->assertions) {
                    index->second.emplace(identity_of(after.claim), &after);
                }
            }
            const auto [first, last] = index->second.equal_range(identity_of(match.before->claim));
            const auto settles = [&](auto& entry) {
                return settle_with(*entry.second, match, criterion);
            };
            // A copy that was left over could pass for the edited form of another assertion.
            const auto settles_anew = [&](auto& entry) {
                return uses_.is_fresh(*entry.second) && settles(entry);
            };
            return std::any_of(first, last, settles_anew) || std::any_of(first, last, settles);
        });
    }

    std::map<const Test*, std::vector<const Assertion*>> find_unused() const {
        std::map<const Test*, std::vector<const Assertion*>> unused;
        for (const Test& test : change_.head.tests) {
            if (!unchanged_.contains(&test)) {
                unused[&test] = pointers_to(test.assertions, [&](const Assertion& after) {
                    return uses_.is_fresh(after) && after.fixture.empty();
                });
            }
        }
        return unused;
    }

    Additions find_additions() const {
        Additions added;
        for (const auto& [test, assertions] : find_unused()) {
            for (const Assertion* after : assertions) {
                added.emplace(key_of(*after), std::pair(test, after));
            }
        }
        return added;
    }

    // The test that now makes the assertion, or null.
    const Test* settle_among(const Additions& added, const AssertionMatch& match) {
        const auto [first, last] = added.equal_range(key_of(*match.before));
        for (auto entry = first; entry != last; ++entry) {
            const auto [test, after] = entry->second;
            if (settle_with(*after, match, stands_in_for)) {
                return test;
            }
        }
        return nullptr;
    }

    // Splits, merges and moves. Only what the change added to another test counts.
    void settle_by_other_tests() {
        const Additions added = find_additions();
        std::map<const Test*, std::set<const Test*>> merges;
        std::erase_if(open_, [&](const AssertionMatch& match) {
            const Test* host = match.after == nullptr ? settle_among(added, match) : nullptr;
            add_heir(*match.test, host);
            if (host != nullptr && match.successor == nullptr) {
                merges[match.test].insert(host);
            }
            return host != nullptr;
        });
        // A test that took in another one need not repeat what they had in common.
        std::erase_if(open_, [&](const AssertionMatch& match) {
            return std::ranges::any_of(merges[match.test], [&](const Test* host) {
                return settle_in(*host, match, stands_in_for);
            });
        });
    }

    void pair_up(Likeness likeness, Candidates candidates) {
        for (AssertionMatch& match : open_) {
            if (match.after != nullptr || match.successor == nullptr) {
                continue;
            }
            for (const Assertion& after : match.successor->assertions) {
                const bool may_share =
                    likeness == Likeness::same_test && match.before->rows.empty();
                const bool is_free = may_share || uses_.is_fresh(after);
                const bool is_eligible = candidates == Candidates::reachable
                                             ? is_reachable(after)
                                             : dead_ends_.is_newly_cut_off(after, *match.test);
                if (is_free && !after.is_incidental && is_eligible &&
                    is_counterpart({change_, apis_, match, after}, likeness) &&
                    !uses_.repeats_kept_assertion(after, *match.successor)) {
                    match.after = &after;
                    match.is_remnant = likeness == Likeness::remnant;
                    uses_.add(after, match);
                    break;
                }
            }
        }
    }

    const SuiteChange& change_;
    const Successors& successors_;
    const ApiChanges& apis_;
    std::vector<AssertionMatch> open_;
    std::set<const Test*> unchanged_;
    DeadEnds dead_ends_;
    Heirs heirs_;
    Uses uses_;
};

}  // namespace

Matching match_assertions(const SuiteChange& change, const Successors& successors,
                          const ApiChanges& apis) {
    return Matcher(change, successors, apis).match();
}

}  // namespace specgate::inline loosening
