#include "gate/loosening/matching/successors.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "gate/loosening/model/words.h"

namespace specgate {
namespace {

constexpr double least_resemblance = 0.5;

using Address = std::tuple<std::string_view, std::string_view, std::string_view>;

Address address_of(const Test& test) {
    return {test.file, test.group, test.name};
}

struct Profile {
    const Test* test = nullptr;
    std::set<Digest> actions;
    std::set<Digest> outlines;
    std::set<std::string> words;
};

Profile profile_of(const Test& test) {
    Profile profile{.test = &test, .words = words_of(test.name)};
    profile.words.erase("test");
    Terms actions = test.calls;
    for (const Assertion& assertion : test.assertions) {
        if (assertion.claim.subject && assertion.fixture.empty()) {
            actions.push_back(assertion.claim.subject);
        }
    }
    for (const Term& action : actions) {
        profile.actions.insert(action->identity);
        profile.outlines.insert(action->outline);
    }
    return profile;
}

// From 0 for nothing in common to 1 for equal sets.
template <typename Element>
double overlap(const std::set<Element>& first, const std::set<Element>& second) {
    const auto shared = std::ranges::count_if(
        first, [&](const Element& element) { return second.contains(element); });
    const size_t total = std::max<size_t>(first.size() + second.size(), 1);
    return 2.0 * static_cast<double>(shared) / static_cast<double>(total);
}

// To do similar things is not enough, as most tests in a file do: the inputs or the name must
// agree too. Zero means that they are different tests.
double resemblance(const Profile& before, const Profile& after) {
    const double actions = overlap(before.actions, after.actions);
    const double outlines = overlap(before.outlines, after.outlines);
    const double words = overlap(before.words, after.words);
    const bool keeps_name = before.test->name == after.test->name;
    const bool keeps_place =
        before.test->file == after.test->file || before.test->group == after.test->group;
    const bool is_same_test = actions > least_resemblance ||
                              (words > least_resemblance && outlines > least_resemblance) ||
                              (keeps_name && (keeps_place || outlines > 0));
    if (!is_same_test) {
        return 0;
    }
    const double groups = overlap(words_of(before.test->group), words_of(after.test->group));
    const bool keeps_all = digest_of(*before.test) == digest_of(*after.test);
    return 2 * actions + outlines + words + groups / 2 + (keeps_all ? 4 : 0);
}

const Test* find_most_alike(const Test& test, const std::vector<Profile>& candidates) {
    const Profile profile = profile_of(test);
    const Test* best = nullptr;
    double best_score = 0;
    for (const Profile& candidate : candidates) {
        const double score = resemblance(profile, candidate);
        if (score > best_score) {
            best = candidate.test;
            best_score = score;
        }
    }
    return best;
}

}  // namespace

Successors find_successors(const Suite& base, const Suite& head) {
    std::map<Address, const Test*> unclaimed;
    for (const Test& test : head.tests) {
        unclaimed[address_of(test)] = &test;
    }
    Successors successors;
    std::vector<const Test*> displaced;
    for (const Test& test : base.tests) {
        if (const auto kept = unclaimed.extract(address_of(test))) {
            successors[&test] = kept.mapped();
        } else {
            displaced.push_back(&test);
        }
    }
    std::vector<Profile> newcomers;
    newcomers.reserve(unclaimed.size());
    for (const auto& [address, test] : unclaimed) {
        newcomers.push_back(profile_of(*test));
    }
    for (const Test* test : displaced) {
        if (const Test* successor = find_most_alike(*test, newcomers)) {
            successors[test] = successor;
        }
    }
    return successors;
}

Digest digest_of(const Test& test) {
    Digest digest = test.setting;
    for (const Term& call : test.calls) {
        digest = combine(digest, call->identity);
    }
    for (const Assertion& assertion : test.assertions) {
        digest = combine(combine(digest, identity_of(assertion.claim)), assertion.occasion);
        for (const Escape& escape : assertion.escapes) {
            digest = combine(digest, identity_of(escape.when));
        }
    }
    return digest;
}

}  // namespace specgate
