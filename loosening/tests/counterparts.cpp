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

// `Le(5)` or `seconds(5)`, which only spell a value.
bool builds_value(const Term& call) {
    return is_call(call) && is_name(call->operands[0]) && call->operands.size() > 1 &&
           std::ranges::all_of(parts_of(call).subspan(1), &TermNode::literal);
}

// Whether a limit on a time no longer covers one of its steps, which the test still takes.
bool times_fewer_steps(const Pairing& pairing) {
    const Claim& before = pairing.match.before->claim;
    const Term& now = pairing.after.claim.subject;
    if (!is_operation(before.subject, op::duration) || !is_operation(now, op::duration) ||
        !is_bound(before) || before.negated) {
        return false;
    }
    return std::ranges::any_of(before.subject->operands, [&](const Term& step) {
        const auto is_that_step = [&](const Term& call) { return same(call, step); };
        return !builds_value(step) && std::ranges::none_of(now->operands, is_that_step) &&
               std::ranges::any_of(pairing.match.successor->calls, is_that_step);
    });
}

// An assertion about another request, or about another call beside the old one, is a new one.
bool keeps_source(const Pairing& pairing) {
    if (times_fewer_steps(pairing)) {
        return false;
    }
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
    return old_trail.steps == new_trail.steps && old_trail.keys > 0;
}

// A text has no fields, so the result has become an object of which `after` reads one.
bool has_become_field(const Claim& before, const Claim& after) {
    const Term& field = after.subject;
    return is_exact(before) && is_string(before.expected) && !before.expected->text.empty() &&
           (is_member(field) || (is_item(field) && is_string(field->operands[1]))) &&
           field->operands[0]->outline == before.subject->outline;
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
    if (old_facet == new_facet || reads_alike(before.line, after.line) ||
        reads_by_same_keys(before.claim.subject, after.claim.subject) ||
        has_become_field(before.claim, after.claim)) {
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
    if (before.claim.relation == Relation::completes) {
        return false;
    }
    if (after.claim.relation == Relation::always) {
        return true;
    }
    const bool is_part = mentions(after.claim, before.claim.subject);
    const bool is_whole = after.claim.subject && mentions(before.claim, after.claim.subject);
    return after.claim.relation != Relation::completes && (is_part || is_whole);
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
