#include "loosening/tests/counterparts.h"

#include <algorithm>
#include <set>

#include "assertions/model/folding.h"
#include "assertions/model/implication.h"
#include "assertions/model/lists.h"
#include "assertions/model/subjects.h"
#include "assertions/model/words.h"
#include "loosening/finding/operations.h"
#include "loosening/tests/weakening.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

bool has_subject(const Claim& claim, const Term& subject, Hash TermNode::*aspect) {
    const auto is_subject = [&](const Term& term) {
        return term && (*term).*aspect == (*subject).*aspect;
    };
    return subject && !is_operation(subject, op::clock) &&
           (is_subject(claim.subject) || is_subject(mirror_of(claim).subject));
}

// A test that registers its own handler chooses the path itself, so the path may change freely.
bool starts_serving(const Term& call) {
    const auto is_own_code = [](const Term& part) { return part->handle != 0; };
    return is_call(call) && std::ranges::any_of(parts_of(call).subspan(1), is_own_code) &&
           has_word(facet_of(call), "get post all use route handle handler server http");
}

// An assertion about another request, or about another call beside the old one, is a new one.
bool keeps_source(const Pairing& pairing) {
    const Assertion& before = *pairing.match.before;
    const Term old_source = source_of(before.claim.subject);
    const Term new_source = source_of(pairing.after.claim.subject);
    if (!old_source || same(old_source, new_source)) {
        return true;
    }
    const auto is_old_source = [&](const Term& call) { return same(call, old_source); };
    const bool is_still_called = std::ranges::any_of(pairing.match.successor->calls, is_old_source);
    if (!is_request(old_source) || !is_request(new_source)) {
        const bool is_faked =
            is_request(old_source) && has_word(facet_of(new_source), "mock fake stub");
        return (!is_still_called && !is_faked) || mentions(pairing.after.claim.subject, old_source);
    }
    return !is_still_called &&
           (std::ranges::any_of(pairing.match.successor->calls, starts_serving) ||
            call_same_operation(old_source, new_source, apis_for(before.line.file, pairing.apis)));
}

// A value that another subject is unlikely to have by chance.
bool is_distinctive(const Claim& claim) {
    const Term& expected = claim.expected;
    if (claim.negated || !expected || is_bound(claim)) {
        return false;
    }
    return is_string(expected) ? expected->text.size() > 2
                               : !expected->literal || expected->size > 1;
}

bool share_a_word(const std::string& first, const std::string& second) {
    const std::set<std::string> words = words_of(first);
    return std::ranges::any_of(words_of(second), [&](const std::string& word) {
        return word.size() > 2 && !is_listed(word, "len has get") && words.contains(word);
    });
}

// The keys and names that lead to a value, without the steps that only convert it. Also counts the
// keys.
struct Trail {
    std::vector<std::string> steps;
    size_t keys = 0;
};

void follow_trail(const Term& term, Trail& trail) {
    const bool converts = has_word(term->text, "value values as to items parse type");
    if (is_string(term) || ((is_member(term) || is_operation(term, op::length)) && !converts)) {
        trail.steps.push_back(term->text);
    }
    trail.keys += is_item(term) && is_string(term->operands[1]) ? 1 : 0;
    for (const Term& part : parts_of(term)) {
        follow_trail(part, trail);
    }
}

// `doc["cart"].Value<int>()` and `doc["cart"].GetValue<int>()` read the same with two libraries.
bool reads_by_same_keys(const Term& before, const Term& after) {
    Trail old_trail;
    Trail new_trail;
    follow_trail(before, old_trail);
    follow_trail(after, new_trail);
    return old_trail.keys > 0 && old_trail.steps == new_trail.steps;
}

bool is_rewritten(const Pairing& pairing) {
    const Assertion& before = *pairing.match.before;
    const Assertion& after = pairing.after;
    if (!before.claim.subject || !after.claim.subject ||
        !keeps_demand(restated(after, before), before.claim)) {
        return false;
    }
    const std::string old_facet = facet_of(before.claim.subject);
    const std::string new_facet = facet_of(after.claim.subject);
    if (old_facet == new_facet || before.line.text == after.line.text ||
        reads_by_same_keys(before.claim.subject, after.claim.subject)) {
        return true;
    }
    if (old_facet.starts_with(unknown_matcher) || new_facet.starts_with(unknown_matcher)) {
        return false;
    }
    if (is_about_status(before) || is_about_time(before)) {
        return is_about_status(before) ? is_about_status(after) : is_about_time(after);
    }
    const bool is_number = is_exact(before.claim) && has_form(before.claim.expected, Form::number);
    const bool may_be_renamed = is_number || share_a_word(old_facet, new_facet);
    return is_distinctive(before.claim) || (pairing.change.changes_production && may_be_renamed);
}

bool is_in_edited_row(const Pairing& pairing) {
    const Assertion& before = *pairing.match.before;
    const Assertion& after = pairing.after;
    const auto has_old_row = [&](const Assertion& other) {
        return !other.rows.empty() && reads_alike(other.rows.back(), before.rows.back());
    };
    return !before.rows.empty() && !after.rows.empty() && reads_alike(before.line, after.line) &&
           before.claim.relation == after.claim.relation &&
           std::ranges::none_of(pairing.match.successor->assertions, has_old_row);
}

bool is_remnant(const Assertion& before, const Assertion& after) {
    if (after.claim.relation == Relation::always) {
        return true;
    }
    const bool is_part = mentions(after.claim, before.claim.subject);
    const bool is_whole = after.claim.subject && mentions(before.claim, after.claim.subject);
    return after.claim.relation != Relation::completes && (is_part || is_whole);
}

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

// An expected object may gain a key with a wildcard. Whether `checks` still fix its size, and each
// value that `subject == expected` did.
bool is_spelt_out(const Term& subject, const Term& expected, const std::vector<Claim>& checks) {
    const auto is_implied = [&](const Claim& claim) {
        return std::ranges::any_of(checks,
                                   [&](const Claim& check) { return implies(check, claim); });
    };
    if (is_implied({Relation::equal, subject, expected})) {
        return true;
    }
    const auto fixes_size = [&](const Claim& check) {
        return is_exact(check) && (same(check.subject, fold(op::length, {subject})) ||
                                   mentions(subject, check.subject));
    };
    if (!is_collection(expected) || std::ranges::none_of(checks, fixes_size)) {
        return false;
    }
    size_t index = 0;
    return std::ranges::all_of(expected->operands, [&](const Term& part) {
        if (is_list(expected)) {
            return is_spelt_out(item_at(subject, index++), part, checks);
        }
        const Terms& entry = part->operands;
        return is_pair(part) &&
               (is_spelt_out(fold_item(subject, entry[0]), entry[1], checks) ||
                is_spelt_out(make_member(subject, entry[0]->text), entry[1], checks));
    });
}

bool is_upheld_key_by_key(const AssertionMatch& match, const Uses& uses) {
    const Assertion& before = *match.before;
    if (!is_exact(before.claim) || !is_collection(before.claim.expected)) {
        return false;
    }
    const auto parts = filtered(match.successor->assertions, [&](const Assertion& after) {
        return uses.is_fresh(after) && mentions(after.claim.subject, before.claim.subject) &&
               find_new_bypass(before.bypasses, after.bypasses) == nullptr;
    });
    const auto is_new_value = [&](const Assertion& part) {
        return same(part.claim.subject, before.claim.subject) &&
               !holds_operation(part.claim.expected, op::wildcard);
    };
    return std::ranges::none_of(parts, is_new_value) &&
           is_spelt_out(before.claim.subject, before.claim.expected,
                        transformed(parts, &Assertion::claim));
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

// Ignores bypasses. A request may have other inputs, as a branch may exist just to send those.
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
        assertions.push_back(
            transformed(find_new_bypasses(match.before->bypasses, after.bypasses), &Bypass::when));
    }
    return does_one_always_run(assertions, 0);
}

// Names such as `__linux__` are the compiler's own, and may hold wherever the tests run.
bool is_build_option(const Bypass& bypass) {
    return trim(bypass.line.text).starts_with("#if") && is_name(bypass.when.subject) &&
           !bypass.when.subject->text.starts_with('_');
}

// `#ifdef NEW_OPTION` expects another value, and a build without the option runs the old check.
bool is_upheld_in_default_build(const AssertionMatch& match, const Uses& uses) {
    const Assertion& before = *match.before;
    bool has_default = false;
    bool has_variant = false;
    for (const Assertion& after : match.successor->assertions) {
        if (!same(after.claim.subject, before.claim.subject) || !uses.is_fresh(after)) {
            continue;
        }
        const auto ways = find_new_bypasses(before.bypasses, after.bypasses);
        if (ways.size() == 1 && is_build_option(*ways[0]) &&
            ways[0]->when.relation == Relation::truthy) {
            const bool needs_option = ways[0]->when.negated;
            has_default = has_default || (!needs_option && implies(after.claim, before.claim));
            has_variant = has_variant || (needs_option && is_exact(after.claim));
        }
    }
    return has_default && has_variant;
}

}  // namespace

bool is_counterpart(const Pairing& pairing, Likeness likeness) {
    const Assertion& before = *pairing.match.before;
    const Assertion& after = pairing.after;
    const Term& subject = before.claim.subject;
    if (after.claim.relation == Relation::completes &&
        before.claim.relation != Relation::completes) {
        return false;
    }
    switch (likeness) {
        case Likeness::weakened_in_place:
            return has_subject(after.claim, subject, &TermNode::identity) &&
                   (implies(before.claim, after.claim) || implies(after.claim, before.claim));
        case Likeness::same_subject: return has_subject(after.claim, subject, &TermNode::identity);
        case Likeness::other_row: return is_in_edited_row(pairing) && keeps_source(pairing);
        case Likeness::other_inputs:
            return has_subject(after.claim, subject, &TermNode::outline) &&
                   keeps_demand(restated(after, before), before.claim) &&
                   find_new_bypass(before.bypasses, after.bypasses) == nullptr &&
                   keeps_source(pairing);
        case Likeness::other_inputs_and_values:
            return has_subject(after.claim, subject, &TermNode::outline) && keeps_source(pairing);
        case Likeness::rewritten: return is_rewritten(pairing) && keeps_source(pairing);
        case Likeness::same_facet:
            return subject && facet_of(subject) == facet_of(after.claim.subject) &&
                   keeps_source(pairing);
        case Likeness::remnant: return is_remnant(before, after);
        case Likeness::same_test: return before.claim.relation == Relation::completes;
    }
    return false;
}

bool Uses::uphold_jointly(const AssertionMatch& match) const {
    return match.successor != nullptr &&
           (is_upheld_in_parts(match, *this) || is_upheld_key_by_key(match, *this) ||
            is_upheld_in_every_branch(match, *this) || is_upheld_in_default_build(match, *this));
}

bool Uses::is_spent_for(const Assertion& after, const AssertionMatch& match) const {
    const auto [first, last] = matches_.equal_range(&after);
    return std::any_of(first, last, [&](const auto& use) {
        const AssertionMatch& other = use.second;
        return other.test == match.test && other.before->occasion != match.before->occasion &&
               same(other.before->claim.subject, match.before->claim.subject);
    });
}

bool Uses::repeats_kept_assertion(const Assertion& after, const Test& test) const {
    return std::ranges::any_of(test.assertions, [&](const Assertion& other) {
        if (other.occasion != after.occasion || other.line != after.line || &other == &after) {
            return false;
        }
        const auto use = matches_.find(&other);
        const bool is_kept = use != matches_.end() && use->second.after == nullptr;
        return is_kept && identity_of(other.claim) == identity_of(after.claim);
    });
}

bool is_repeated_case(const Assertion& assertion, const Test& test) {
    if (assertion.statement == assertion.line) {
        return false;
    }
    std::set<std::string_view> cases;
    bool is_repeat = false;
    for (const Assertion& other : test.assertions) {
        if (other.line == assertion.line) {
            cases.insert(other.statement.text);
            is_repeat = is_repeat || (other.statement.number < assertion.statement.number &&
                                      other.statement.text == assertion.statement.text &&
                                      identity_of(other.claim) == identity_of(assertion.claim));
        }
    }
    return is_repeat && cases.size() > 2;
}

}  // namespace specgate::inline loosening
