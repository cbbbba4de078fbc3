#include "loosening/tests/counterparts.h"

#include <algorithm>

#include "assertions/model/folding.h"
#include "assertions/model/implication.h"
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
    return subject && (is_subject(claim.subject) || is_subject(mirror_of(claim).subject));
}

bool keeps_demand(const Assertion& before, const Assertion& after) {
    const Claim claim = restated(after, before);
    return implies(claim, before.claim) || outline_of(claim) == outline_of(before.claim);
}

// A test that hands a server its handler may call the path whatever it likes.
bool starts_serving(const Term& call) {
    const auto is_own_code = [](const Term& part) { return part->handle != 0; };
    return has_form(call, Form::call) &&
           std::ranges::any_of(parts_of(call).subspan(1), is_own_code) &&
           has_word(facet_of(call),
                    {"get", "post", "all", "use", "route", "handle", "handler", "server", "http"});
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
            is_request(old_source) && has_word(facet_of(new_source), {"mock", "fake", "stub"});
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
    return has_form(expected, Form::text) ? expected->text.size() > 2
                                          : !expected->literal || expected->size > 1;
}

bool share_a_word(const std::string& first, const std::string& second) {
    const std::set<std::string> words = words_of(first);
    return std::ranges::any_of(words_of(second), [&](const std::string& word) {
        return word.size() > 2 && !is_one_of(word, {"len", "has", "get"}) && words.contains(word);
    });
}

bool is_rewritten(const Pairing& pairing) {
    const Assertion& before = *pairing.match.before;
    const Assertion& after = pairing.after;
    if (!before.claim.subject || !after.claim.subject || !keeps_demand(before, after)) {
        return false;
    }
    const std::string old_facet = facet_of(before.claim.subject);
    const std::string new_facet = facet_of(after.claim.subject);
    if (old_facet == new_facet || before.line.text == after.line.text) {
        return true;
    }
    if (old_facet.starts_with(unknown_matcher) || new_facet.starts_with(unknown_matcher)) {
        return false;
    }
    if (is_about_status(before) || is_about_time(before)) {
        return is_about_status(before) ? is_about_status(after) : is_about_time(after);
    }
    const bool is_exact = before.claim.relation == Relation::equal && !before.claim.negated &&
                          has_form(before.claim.expected, Form::number);
    const bool may_be_renamed = is_exact || share_a_word(old_facet, new_facet);
    return is_distinctive(before.claim) || (pairing.change.changes_production && may_be_renamed);
}

bool is_remnant(const Assertion& before, const Assertion& after) {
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
        case Likeness::other_inputs:
            return has_subject(after.claim, subject, &TermNode::outline) &&
                   keeps_demand(before, after) &&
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

}  // namespace specgate::inline loosening
