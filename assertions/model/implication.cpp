#include "assertions/model/implication.h"

#include <algorithm>
#include <optional>

#include "assertions/model/accepted_numbers.h"
#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline assertions {
namespace {

// Nested alternatives could take exponential time. After this many steps, we cannot tell.
constexpr int most_effort = 20'000;

bool is_not_null(const Claim& claim) {
    return claim.relation == Relation::equal && claim.negated && is_null(claim.expected);
}

// A subject with a known value settles every claim on it and on its parts.
bool follows_from_value(const Claim& strong, const Claim& weak) {
    if (!is_exact(strong) || !mentions(weak.subject, strong.subject)) {
        return false;
    }
    const Term& value = value_of(strong.expected);
    const bool is_empty = value->literal && !truth_of(value).has_value();
    if (is_empty && weak.relation == Relation::truthy) {
        return weak.negated && same(weak.subject, strong.subject);
    }
    Claim known = weak;
    known.subject = substitute(weak.subject, strong.subject, value);
    known.expected = value_of(weak.expected);
    if (is_empty && is_operation(known.subject, op::length)) {
        known.subject = make_number(0);
    }
    if (known.relation == Relation::equal && same(known.subject, known.expected)) {
        return !known.negated;
    }
    return settled(known).relation == Relation::always;
}

// To look inside a value is to demand that it is there.
bool follows_from_access(const Claim& strong, const Claim& weak) {
    if (is_operation(strong.subject, op::fallback)) {
        return false;
    }
    if (weak.relation == Relation::contains && !weak.negated) {
        return is_string(weak.expected) &&
               mentions(strong.subject, fold_item(weak.subject, weak.expected));
    }
    const bool wants_content = weak.relation == Relation::truthy && !weak.negated;
    const auto looks_inside = [&](const Term& part) {
        const bool is_access =
            is_member(part) || is_operation(part, op::length) || is_operation(part, op::status);
        return (is_item(part) || (is_access && !wants_content)) &&
               same(part->operands[0], weak.subject);
    };
    return (wants_content || is_not_null(weak)) && find_part(strong.subject, looks_inside);
}

// Bounds that are the same unknown number, scaled and shifted. The unknown is taken as positive.
bool follows_from_bound(const Claim& strong, const Claim& weak) {
    const Linear tight = linear_form_of(strong.expected);
    const Linear loose = linear_form_of(weak.expected);
    if (!tight.base || !same(tight.base, loose.base) || strong.negated != weak.negated) {
        return false;
    }
    if (tight.scale == loose.scale && tight.offset == loose.offset) {
        return strong.relation == weak.relation ||
               strong.relation == (strong.negated ? Relation::at_most : Relation::below);
    }
    return strong.negated ? tight.scale >= loose.scale && tight.offset >= loose.offset
                          : tight.scale <= loose.scale && tight.offset <= loose.offset;
}

// A text in pieces, with a mark of its own for each piece that is not known.
std::string spelt_out(const Term& text) {
    if (!is_operation(text, op::concat)) {
        return is_string(text) ? text->text : "\x01" + std::to_string(text->identity) + "\x02";
    }
    return join(transformed(text->operands, spelt_out), "");
}

// Text that holds a longer piece holds every part of that piece too.
bool follows_from_text(const Claim& strong, const Claim& weak) {
    const bool keeps_place = strong.relation == weak.relation ||
                             weak.relation == Relation::contains ||
                             weak.relation == Relation::matches;
    if (!is_search(strong) || !keeps_place || !is_text(strong.expected)) {
        return false;
    }
    if (!is_string(strong.expected)) {
        if (!is_search(weak) || strong.relation == Relation::matches) {
            return false;
        }
        const Claim on_spelling{weak.relation, make_text(spelt_out(strong.expected)),
                                make_text(spelt_out(weak.expected))};
        return settled(on_spelling).relation == Relation::always;
    }
    const bool has_alternatives =
        strong.relation == Relation::matches && contains(strong.expected->text, "|");
    const Claim on_piece = with_subject(weak, weak.subject, strong.expected);
    return !has_alternatives && settled(on_piece).relation == Relation::always;
}

// Both claims are on one subject, and neither is negated.
bool follows_from_relation(const Claim& strong, const Claim& weak) {
    const bool is_equal = strong.relation == Relation::equal;
    switch (weak.relation) {
        case Relation::truthy: return is_search(strong);
        case Relation::near:
            return (is_equal || strong.relation == Relation::near) &&
                   same(strong.expected, weak.expected) && strong.tolerance <= weak.tolerance;
        case Relation::instance_of:
        case Relation::raises:
            return strong.relation == weak.relation && is_subtype(strong.expected, weak.expected);
        default: return follows_from_text(strong, weak);
    }
}

bool follows_on_same_subject(const Claim& strong, const Claim& weak) {
    if (is_not_null(weak) && (is_bound(strong) || !strong.negated)) {
        return !is_null(strong.expected) && strong.relation != Relation::completes;
    }
    if (is_bound(weak) && is_bound(strong)) {
        return follows_from_bound(strong, weak);
    }
    if (is_bound(weak) && is_exact(strong)) {
        const Relation inclusive = weak.negated ? Relation::below : Relation::at_most;
        return follows_from_bound({inclusive, strong.subject, strong.expected, weak.negated}, weak);
    }
    if (weak.relation == Relation::truthy && is_numeric(strong)) {
        return !weak.negated && !accepts(strong, 0) && is_bound(strong);
    }
    if (strong.negated != weak.negated) {
        return false;
    }
    return strong.negated ? follows_from_relation(negation_of(weak), negation_of(strong))
                          : follows_from_relation(strong, weak);
}

// Beside a claim on a collection's length, its truth is one too.
Claim in_terms_of(const Claim& claim, const Claim& other) {
    const bool is_length =
        is_operation(other.subject, op::length) && same(other.subject->operands[0], claim.subject);
    if (claim.relation == Relation::truthy && is_length) {
        return {Relation::at_most, other.subject, make_number(0), !claim.negated};
    }
    const bool is_swapped = !same(claim.subject, other.subject) && claim.expected &&
                            same(claim.expected, other.subject);
    return is_swapped ? mirror_of(claim) : claim;
}

bool follows_directly(const Claim& strong, const Claim& weak) {
    if (strong.relation == weak.relation && strong.parts.size() == weak.parts.size() &&
        identity_of(strong) == identity_of(weak)) {
        return true;
    }
    if (same(strong.subject, weak.subject) && is_numeric(strong) && is_numeric(weak) &&
        accepts_no_more_than(strong, weak)) {
        return true;
    }
    if (is_compound(strong) || is_compound(weak)) {
        return false;
    }
    return follows_from_value(strong, weak) || follows_from_access(strong, weak) ||
           (same(strong.subject, weak.subject) && follows_on_same_subject(strong, weak));
}

// A compound claim has no other terms, and would take long to copy.
bool follows_in_same_terms(const Claim& strong, const Claim& weak) {
    if (is_compound(strong)) {
        return is_compound(weak) ? follows_directly(strong, weak)
                                 : follows_directly(strong, in_terms_of(weak, strong));
    }
    const Claim restated = in_terms_of(strong, weak);
    return is_compound(weak) ? follows_directly(restated, weak)
                             : follows_directly(restated, in_terms_of(weak, restated));
}

bool follows(const Claim& strong, const Claim& weak, int& effort) {
    if (weak.relation == Relation::always || strong.relation == Relation::never) {
        return true;
    }
    if (weak.relation == Relation::never || strong.relation == Relation::always || --effort < 0) {
        return false;
    }
    if (follows_in_same_terms(strong, weak)) {
        return true;
    }
    const auto is_implied = [&](const Claim& part) { return follows(strong, part, effort); };
    const auto is_enough = [&](const Claim& part) { return follows(part, weak, effort); };
    if (weak.relation == Relation::all_of) {
        return std::ranges::all_of(weak.parts, is_implied);
    }
    if (strong.relation == Relation::any_of) {
        return std::ranges::all_of(strong.parts, is_enough);
    }
    return std::ranges::any_of(strong.parts, is_enough) ||
           std::ranges::any_of(weak.parts, is_implied);
}

std::optional<bool> compare_texts(Relation relation, std::string_view text, std::string_view part) {
    switch (relation) {
        case Relation::contains: return contains(text, part);
        case Relation::starts_with: return text.starts_with(part);
        case Relation::ends_with: return text.ends_with(part);
        case Relation::matches: return contains(text, part) ? std::optional(true) : std::nullopt;
        default: return std::nullopt;
    }
}

std::optional<bool> find_in_collection(const Term& collection, const Term& wanted) {
    if (is_map(collection)) {
        return !is_item(fold_item(collection, wanted));
    }
    const auto is_wanted = [&](const Term& element) { return same(element, wanted); };
    return is_list(collection)
               ? std::optional(find_term(collection->operands, is_wanted) != nullptr)
               : std::nullopt;
}

bool accepts_everything(const Claim& claim) {
    if (claim.relation == Relation::equal) {
        return is_operation(claim.expected, op::wildcard);
    }
    if (!is_string(claim.expected)) {
        return false;
    }
    const std::string& text = claim.expected->text;
    return (is_search(claim) && text.empty()) ||
           (claim.relation == Relation::matches && text == ".*");
}

bool names_type_of(const Term& type, const Term& value) {
    switch (value->form) {
        case Form::boolean: return has_word(type->text, "boolean bool");
        case Form::number: return has_word(type->text, "number numeric integer");
        case Form::text: return has_word(type->text, "string str");
        case Form::list: return has_word(type->text, "array list");
        default: return false;
    }
}

std::optional<bool> decide(const Claim& claim) {
    const Term& subject = claim.subject;
    const Term& expected = claim.expected;
    if (claim.relation == Relation::truthy) {
        return truth_of(subject);
    }
    if (!expected) {
        return std::nullopt;
    }
    if (accepts_everything(claim) ||
        (claim.relation == Relation::instance_of && names_type_of(expected, subject))) {
        return true;
    }
    // The code under test may have filled an empty collection, so nothing is known about one.
    if (!subject->literal || !truth_of(subject).has_value() || !expected->literal) {
        return std::nullopt;
    }
    if (claim.relation == Relation::equal) {
        return same(subject, expected);
    }
    if (is_number(subject) && is_numeric(claim)) {
        return accepts(claim, subject->number) != claim.negated;
    }
    if (is_string(subject) && is_string(expected)) {
        return compare_texts(claim.relation, subject->text, expected->text);
    }
    return claim.relation == Relation::contains ? find_in_collection(subject, expected)
                                                : std::nullopt;
}

}  // namespace

bool implies(const Claim& strong, const Claim& weak) {
    int effort = most_effort;
    return follows(strong, weak, effort);
}

bool is_subtype(const Term& type, const Term& ancestor) {
    const auto leads_there = [&](const Term& parent) { return is_subtype(parent, ancestor); };
    return same(type, ancestor) || is_operation(ancestor, op::wildcard) ||
           (is_name(type) && std::ranges::any_of(type->operands, leads_there));
}

Claim settled(const Claim& claim) {
    const std::optional<bool> truth = decide(claim);
    return truth ? constant_claim(*truth != claim.negated) : claim;
}

}  // namespace specgate::inline assertions
