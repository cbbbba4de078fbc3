#include "assertions/model/known_truth.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline assertions {
namespace {

// The code under test may have filled an empty collection, so nothing is known about one.
bool is_known(const Term& term) {
    return term->literal && truth_of(term).has_value();
}

std::optional<bool> compare_numbers(const Claim& claim, double subject, double expected) {
    switch (claim.relation) {
        case Relation::below: return subject < expected;
        case Relation::at_most: return subject <= expected;
        case Relation::near: return std::abs(subject - expected) <= claim.tolerance;
        default: return std::nullopt;
    }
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
    if (has_form(collection, Form::map)) {
        return !has_form(fold_item(collection, wanted), Form::item);
    }
    if (has_form(collection, Form::list)) {
        return std::ranges::any_of(collection->operands,
                                   [&](const Term& element) { return same(element, wanted); });
    }
    return std::nullopt;
}

bool accepts_everything(const Claim& claim) {
    if (claim.relation == Relation::equal) {
        return is_operation(claim.expected, op::wildcard);
    }
    if (!has_form(claim.expected, Form::text)) {
        return false;
    }
    const std::string& text = claim.expected->text;
    return (is_search(claim) && text.empty()) ||
           (claim.relation == Relation::matches && text == ".*");
}

bool names_type_of(const Term& type, const Term& value) {
    switch (value->form) {
        case Form::boolean: return has_word(type->text, {"boolean", "bool"});
        case Form::number: return has_word(type->text, {"number", "numeric", "integer"});
        case Form::text: return has_word(type->text, {"string", "str"});
        case Form::list: return has_word(type->text, {"array", "list"});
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
    if (accepts_everything(claim)) {
        return true;
    }
    if (claim.relation == Relation::instance_of && names_type_of(expected, subject)) {
        return true;
    }
    if (!is_known(subject) || !expected->literal) {
        return std::nullopt;
    }
    if (claim.relation == Relation::equal) {
        return same(subject, expected);
    }
    if (has_form(subject, Form::number) && has_form(expected, Form::number)) {
        return compare_numbers(claim, subject->number, expected->number);
    }
    if (has_form(subject, Form::text) && has_form(expected, Form::text)) {
        return compare_texts(claim.relation, subject->text, expected->text);
    }
    return claim.relation == Relation::contains ? find_in_collection(subject, expected)
                                                : std::nullopt;
}

}  // namespace

Claim settled(const Claim& claim) {
    const std::optional<bool> truth = decide(claim);
    return truth ? constant_claim(*truth != claim.negated) : claim;
}

}  // namespace specgate::inline assertions
