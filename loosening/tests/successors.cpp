// Finds the test at head that each test at base became, through moves and renames.
#include <algorithm>
#include <optional>
#include <set>
#include <unordered_map>

#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "loosening/tests/matching.h"
#include "support/pair_by_key.h"

namespace specgate::inline loosening {
namespace {

constexpr double least_resemblance = 0.5;
constexpr size_t most_candidates = 48;

using Lineage = std::pair<const Test*, const Test*>;  // At base and at head.

std::string address_of(const Test& test) {
    return test.file + '\0' + test.group + '\0' + test.name;
}

std::string address_and_fingerprint_of(const Test& test) {
    return address_of(test) + '\0' + std::to_string(fingerprint_of(test));
}

std::string name_and_fingerprint_of(const Test& test) {
    return test.group + '\0' + test.name + '\0' + std::to_string(fingerprint_of(test));
}

struct Profile {
    const Test* test = nullptr;
    Hash digest = 0;
    std::set<Hash> actions;
    std::set<Hash> outlines;
    std::set<std::string> words;
    std::set<Hash> gist;   // Its literals and member names, which survive a renaming.
    std::set<Hash> texts;  // Those that it expects.
    bool is_table = false;
};

void add_gist(const Term& term, std::set<Hash>& gist) {
    if (term && (term->literal || term->form == Form::member)) {
        gist.insert(term->literal ? term->identity : digest_of(term->text));
        if (term->literal) {
            return;
        }
    }
    for (const Term& part : parts_of(term)) {
        add_gist(part, gist);
    }
}

void add_texts(const Claim& claim, std::set<Hash>& texts) {
    if (is_string(claim.expected)) {
        texts.insert(claim.expected->identity);
    }
    for (const Claim& part : claim.parts) {
        add_texts(part, texts);
    }
}

Profile profile_of(const Test* test) {
    Profile profile{.test = test, .digest = fingerprint_of(*test), .words = words_of(test->name)};
    profile.words.erase("test");
    Terms actions = test->calls;
    for (const Assertion& assertion : test->assertions) {
        if (assertion.claim.subject && assertion.fixture.empty()) {
            actions.push_back(assertion.claim.subject);
            profile.is_table = profile.is_table || !assertion.rows.empty();
            add_gist(assertion.claim.expected, profile.gist);
            add_texts(assertion.claim, profile.texts);
        }
    }
    for (const Term& action : actions) {
        profile.actions.insert(action->identity);
        profile.outlines.insert(action->outline);
        add_gist(action, profile.gist);
    }
    return profile;
}

template <typename Element>
double count_shared(const std::set<Element>& first, const std::set<Element>& second) {
    return static_cast<double>(std::ranges::count_if(
        first, [&](const Element& element) { return second.contains(element); }));
}

// From 0 for nothing in common to 1 for equal sets.
template <typename Element>
double overlap(const std::set<Element>& first, const std::set<Element>& second) {
    const size_t total = std::max<size_t>(first.size() + second.size(), 1);
    return 2.0 * count_shared(first, second) / static_cast<double>(total);
}

// A table does much besides, so what counts is how much of the old test it does.
bool has_become_row(const Profile& before, const Profile& after) {
    return after.is_table && before.test->file == after.test->file &&
           count_shared(before.actions, after.actions) >
               least_resemblance * static_cast<double>(before.actions.size());
}

// `handlesCdata` may have become `handlesCdataAsComment`.
bool has_longer_name(const Profile& before, const Profile& after) {
    return before.words.size() > 1 && before.test->file == after.test->file &&
           std::ranges::includes(after.words, before.words);
}

// It may have moved anywhere and got another set-up, but it has all of the old inputs and values,
// or expects the same several texts.
bool keeps_gist(const Profile& before, const Profile& after) {
    return (before.gist.size() > 2 && std::ranges::includes(after.gist, before.gist)) ||
           (before.texts.size() > 2 && before.texts == after.texts);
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
    const bool is_same_test = actions > least_resemblance || has_become_row(before, after) ||
                              (words > least_resemblance &&
                               (outlines > least_resemblance || keeps_gist(before, after))) ||
                              (keeps_name && (keeps_place || outlines > 0)) ||
                              (has_longer_name(before, after) && outlines > 0) ||
                              (keeps_place && before.gist.size() > 1 && before.gist == after.gist);
    if (!is_same_test) {
        return 0;
    }
    const double groups = overlap(words_of(before.test->group), words_of(after.test->group));
    const bool keeps_all = before.digest == after.digest;
    return 2 * actions + overlap(before.gist, after.gist) + outlines + words + groups / 2 +
           (keeps_all ? 4 : 0);
}

// The tests that only head has. Each is found by what it could have in common with an old one.
class Newcomers {
public:
    explicit Newcomers(const std::vector<const Test*>& tests)
        : profiles_(transformed(tests, profile_of)) {
        for (size_t index = 0; index < profiles_.size(); ++index) {
            for (const Hash trait : traits_of(profiles_[index])) {
                by_trait_[trait].push_back(index);
            }
        }
    }

    const Test* find_most_alike(const Test* test) const {
        const Profile profile = profile_of(test);
        const Test* best = nullptr;
        double best_score = 0;
        for (const size_t index : candidates_for(profile)) {
            const double score = resemblance(profile, profiles_[index]);
            if (score > best_score) {
                best = profiles_[index].test;
                best_score = score;
            }
        }
        return best;
    }

private:
    static std::vector<Hash> traits_of(const Profile& profile) {
        std::vector<Hash> traits = transformed(profile.words, digest_of);
        traits.push_back(digest_of(profile.test->name));
        traits.push_back(profile.digest);
        traits.insert(traits.end(), profile.actions.begin(), profile.actions.end());
        traits.insert(traits.end(), profile.gist.begin(), profile.gist.end());
        return traits;
    }

    // Those with its rarest traits. To try all would take time by the square of the tests' number.
    std::set<size_t> candidates_for(const Profile& profile) const {
        std::vector<const std::vector<size_t>*> sharers;
        for (const Hash trait : traits_of(profile)) {
            if (const std::vector<size_t>* indexes = find_value(by_trait_, trait)) {
                sharers.push_back(indexes);
            }
        }
        std::ranges::stable_sort(sharers, {}, [](const auto* indexes) { return indexes->size(); });
        std::set<size_t> candidates;
        for (const std::vector<size_t>* indexes : sharers) {
            for (const size_t index : *indexes) {
                if (candidates.size() == most_candidates) {
                    return candidates;
                }
                candidates.insert(index);
            }
        }
        return candidates;
    }

    std::vector<Profile> profiles_;
    std::unordered_map<Hash, std::vector<size_t>> by_trait_;
};

}  // namespace

Successors find_successors(const Suite& base, const Suite& head) {
    auto lineages =
        transformed(base.tests, [](const Test& test) { return Lineage(&test, nullptr); });
    std::vector<const Test*> unclaimed = pointers_to(head.tests);
    const auto pair_by = [&](std::string (*key_of)(const Test&), std::vector<const Test*>& tests) {
        const auto key_of_lineage = [&](const Lineage& one) { return key_of(*one.first); };
        pair_by_key(lineages, &Lineage::second, tests, key_of_lineage, key_of);
    };
    // Where tests share a title, the unchanged ones are paired first.
    pair_by(address_and_fingerprint_of, unclaimed);
    pair_by(address_of, unclaimed);
    // A test that has moved may have taken in another one, so it stays among the newcomers.
    std::vector<const Test*> moved = unclaimed;
    pair_by(name_and_fingerprint_of, moved);
    std::ranges::stable_sort(unclaimed, {}, [](const Test* test) {
        return std::tie(test->file, test->group, test->name);
    });
    std::optional<Newcomers> newcomers;
    Successors successors;
    for (auto [test, successor] : lineages) {
        if (successor == nullptr) {
            successor =
                (newcomers ? *newcomers : newcomers.emplace(unclaimed)).find_most_alike(test);
        }
        if (successor != nullptr) {
            successors[test] = successor;
        }
    }
    return successors;
}

Hash fingerprint_of(const Test& test) {
    Hash digest = test.setting;
    for (const Term& call : test.calls) {
        digest = combine(digest, call->identity);
    }
    for (const Assertion& assertion : test.assertions) {
        digest = combine(combine(digest, identity_of(assertion.claim)), assertion.occasion);
        digest = combine(digest, digest_of(assertion.matcher));
        for (const Bypass& bypass : assertion.bypasses) {
            digest = combine(digest, identity_of(bypass.when));
        }
    }
    return digest;
}

}  // namespace specgate::inline loosening
