#include "assertions/model/normal_form.h"

#include <algorithm>
#include <map>
#include <optional>

#include "assertions/model/comparisons.h"
#include "assertions/model/folding.h"
#include "assertions/model/known_truth.h"

namespace specgate::inline assertions {
namespace {

// A stand-in that fails the claim changes nothing: the claim is on the value itself.
Claim without_fallback(const Claim& claim) {
    if (!is_operation(claim.subject, op::fallback)) {
        return claim;
    }
    const Terms& fallback = claim.subject->operands;
    const Claim on_stand_in = settled(with_subject(claim, claim.subject, fallback[1]));
    const bool is_harmless = on_stand_in.relation == Relation::never ||
                             (!claim.negated && has_form(fallback[1], Form::null) &&
                              on_stand_in.relation != Relation::always);
    return is_harmless ? with_subject(claim, claim.subject, fallback[0]) : claim;
}

// One claim for each type in a list of them.
Claim one_of_types(Relation relation, const Term& subject, const Term& types) {
    std::vector<Claim> parts;
    for (const Term& type : has_form(types, Form::list) ? types->operands : Terms{types}) {
        parts.push_back({relation, subject, type});
    }
    return any_of(parts);
}

Claim read(const Term& condition);

// A branch repeats its condition, so choices within conditions would double at every level.
bool is_plain_choice(const Term& term) {
    const auto is_choice = [](const Term& part) { return is_operation(part, op::choice); };
    return is_choice(term) && !find_part(term->operands[0], is_choice);
}

Claim branch(const Claim& condition, const Claim& taken, const Claim& other) {
    if (taken.relation == Relation::always) {
        return any_of({condition, other});
    }
    return any_of({all_of({condition, taken}), all_of({negation_of(condition), other})});
}

// To collect failures and find none is to assert that none happened.
std::optional<Claim> emptiness_of(const Term& collection) {
    const Terms& operands = collection->operands;
    if (is_operation(collection, op::each) && !operands[1]->literal) {
        return negation_of(read(operands[1]));
    }
    if (is_operation(collection, op::grown) || has_form(collection, Form::list)) {
        return constant_claim(has_form(collection, Form::list) && operands.empty());
    }
    if (!is_plain_choice(collection)) {
        return std::nullopt;
    }
    const std::optional<Claim> taken = emptiness_of(operands[1]);
    const std::optional<Claim> other = emptiness_of(operands[2]);
    return taken && other ? std::optional(branch(read(operands[0]), *taken, *other)) : std::nullopt;
}

// The collection that a claim demands to be empty, if that is what it does.
Term find_emptied(const Claim& claim) {
    if (claim.relation == Relation::truthy && claim.negated) {
        return claim.subject;
    }
    if (claim.relation != Relation::equal || claim.negated) {
        return nullptr;
    }
    if (is_operation(claim.subject, op::length) && same(claim.expected, make_number(0))) {
        return claim.subject->operands[0];
    }
    return same(claim.expected, make_list({})) ? claim.subject : nullptr;
}

Claim read_quantifier(const Term& condition) {
    const Term& collection = condition->operands[0];
    if (has_form(collection, Form::list) && !collection->operands.empty()) {
        std::vector<Claim> parts(collection->operands.size());
        std::ranges::transform(collection->operands, parts.begin(), read);
        return condition->text == op::all ? all_of(parts) : any_of(parts);
    }
    if (condition->text == op::all && is_operation(collection, op::each)) {
        return any_of({read(collection->operands[0]), negation_of(read(collection->operands[1]))});
    }
    return {Relation::truthy, condition};
}

Claim read_negation(const Term& condition) {
    if (is_operation(condition, op::any) && is_operation(condition->operands[0], op::each)) {
        const Terms& each = condition->operands[0]->operands;
        return negation_of(all_of({read(each[0]), read(each[1])}));
    }
    return negation_of(read(condition));
}

using Reader = Claim (*)(const Term& left, const Term& right);

template <Relation relation>
Claim plain(const Term& subject, const Term& expected) {
    return settled({relation, subject, expected});
}

const std::map<std::string_view, Reader> binary_readers = {
    {"and",
     [](auto& left, auto& right) {
         return all_of({read(left), read(right)});
     }},
    {"or",
     [](auto& left, auto& right) {
         return any_of({read(left), read(right)});
     }},
    {"==", equality},
    {"!=", [](auto& left, auto& right) { return negation_of(equality(left, right)); }},
    {"<", [](auto& left, auto& right) { return bound(Relation::below, left, right); }},
    {"<=", [](auto& left, auto& right) { return bound(Relation::at_most, left, right); }},
    {">",
     [](auto& left, auto& right) {
         return negation_of(read(fold("<=", {left, right})));
     }},
    {">=",
     [](auto& left, auto& right) {
         return negation_of(read(fold("<", {left, right})));
     }},
    {"in", membership},
    {op::starts_with, plain<Relation::starts_with>},
    {op::ends_with, plain<Relation::ends_with>},
    {op::matches, plain<Relation::matches>},
    {op::instance_of,
     [](auto& value, auto& types) { return one_of_types(Relation::instance_of, value, types); }},
    {op::raises,
     [](auto& call, auto& types) { return one_of_types(Relation::raises, call, types); }},
};

Claim read(const Term& condition) {
    const Terms& operands = condition->operands;
    if (is_operation(condition, "not")) {
        return read_negation(operands[0]);
    }
    if (is_operation(condition, op::all) || is_operation(condition, op::any)) {
        return read_quantifier(condition);
    }
    if (is_operation(condition, op::near)) {
        return closeness(operands[0], operands[1], operands[2]);
    }
    if (is_plain_choice(condition) && !emptiness_of(condition)) {
        return branch(read(operands[0]), read(operands[1]), read(operands[2]));
    }
    if (is_operation(condition, op::length)) {
        return read(operands[0]);
    }
    const auto reader = binary_readers.find(condition->text);
    if (has_form(condition, Form::operation) && reader != binary_readers.end()) {
        return reader->second(operands[0], operands[1]);
    }
    return settled({Relation::truthy, condition});
}

Claim simplified(const Claim& claim) {
    if (is_compound(claim)) {
        std::vector<Claim> parts(claim.parts.size());
        std::ranges::transform(claim.parts, parts.begin(), simplified);
        return claim.relation == Relation::all_of ? all_of(parts) : any_of(parts);
    }
    const Term emptied = find_emptied(claim);
    const bool is_collected = is_operation(emptied, op::each) || is_operation(emptied, op::choice);
    return is_collected ? emptiness_of(emptied).value_or(claim) : without_fallback(claim);
}

}  // namespace

Claim claim_of(const Term& condition) {
    return simplified(read(condition));
}

}  // namespace specgate::inline assertions
