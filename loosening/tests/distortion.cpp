// Whether a measured value is now changed on its way to the assertion.
#include <algorithm>
#include <map>
#include <optional>

#include "assertions/model/folding.h"
#include "assertions/model/implication.h"
#include "assertions/model/normal_form.h"
#include "assertions/model/subjects.h"
#include "assertions/model/words.h"
#include "loosening/tests/weakening.h"

namespace specgate::inline loosening {
namespace {

constexpr std::string_view substitution = "substitution";

Distortion distortion_by(std::string_view symbol) {
    if (is_listed(symbol, "min max round abs + - * / // % or and") || symbol == op::choice ||
        symbol == op::fallback) {
        return Distortion::forced;
    }
    const bool blurs = is_listed(symbol, "sorted set lower upper strip average") ||
                       symbol == op::slice || symbol == op::any || symbol == op::each ||
                       symbol == op::without || symbol == substitution;
    return blurs ? Distortion::blurred : Distortion::none;
}

// The operation that a call amounts to, such as "sorted" for `OrderBy(key)`. Empty for most.
std::string_view operation_of(const Term& call) {
    const std::string name = plain_name(facet_of(call));
    if (is_listed(name, "sort sorted tosorted sortby sortedby orderby orderbydescending")) {
        return "sorted";
    }
    if (is_listed(name, "uniq distinct")) {
        return "set";
    }
    return is_substitution(call) ? substitution : "";
}

// The arguments of any other call are inputs of the code under test.
bool passes_on_arguments(const Term& call) {
    const Term& callee = call->operands[0];
    return !operation_of(call).empty() ||
           (is_member(callee) && plain_name(facet_of(callee->operands[0])) == "json");
}

// Counts the operations on a value on its way out of the call that produced it.
void count_operations(const Term& term, std::map<std::string_view, int>& counts, int step) {
    if (is_request(term) || is_operation(term, op::duration)) {
        return;
    }
    const bool keeps_every_element = is_operation(term, op::each) && term->operands[1]->literal;
    const bool joins_paths = is_operation(term, "/") && is_text(term->operands.back());
    if (has_form(term, Form::operation) && !keeps_every_element && !joins_paths) {
        counts[term->text] += step;
    }
    if (is_call(term)) {
        counts[operation_of(term)] += step;
    }
    const bool has_inputs = (is_call(term) && !passes_on_arguments(term)) || is_item(term);
    for (const Term& part : has_inputs ? parts_of(term).first(1) : parts_of(term)) {
        count_operations(part, counts, step);
    }
}

// A limit inside a subject, as in the number of answers slower than 200 ms.
bool loses_inner_limit(const Term& before, const Term& after) {
    const auto is_lost = [&](const Term& part) {
        const auto is_alike = [&](const Term& other) { return other->outline == part->outline; };
        return has_form(part, Form::operation) && is_listed(part->text, "< <= > >=") &&
               !find_part(after, is_alike);
    };
    return find_part(before, is_lost) != nullptr;
}

// A claim on every element became one on some of them.
bool loses_elements(const Term& before, const Term& after) {
    const auto is_every = [](const Term& part) { return is_operation(part, op::element); };
    const auto is_some = [&](const Term& part) {
        return is_every(part) && is_operation(part->operands[0], op::slice);
    };
    const Term every = find_part(before, is_every);
    const auto is_one = [&](const Term& part) {
        return is_item(part) && is_number(part->operands[1]) &&
               same(part->operands[0], every->operands[0]);
    };
    return every && !find_part(before, is_some) &&
           (find_part(after, is_some) || (find_part(after, is_one) && !mentions(after, every)));
}

// What an element must fulfil in `any(order.is_paid for order in orders if order.is_open)`.
std::optional<Claim> condition_on_some(const Term& term) {
    if (!is_operation(term, op::any) || !is_operation(term->operands[0], op::each)) {
        return std::nullopt;
    }
    return claim_of(fold_all("and", term->operands[0]->operands));
}

bool asks_less_of_some(const Term& before, const Term& after) {
    const std::optional<Claim> old_condition = condition_on_some(before);
    const std::optional<Claim> condition = condition_on_some(after);
    return old_condition && condition && implies(*old_condition, *condition) &&
           !implies(*condition, *old_condition);
}

// `f(x)` in place of `x`: an unknown function may hide any difference.
bool is_passed_through_call(const Term& before, const Term& after) {
    const auto is_before = [&](const Term& argument) {
        return same(linear_form_of(argument).base, before);
    };
    return is_call(after) && std::ranges::any_of(parts_of(after).subspan(1), is_before);
}

}  // namespace

Distortion distortion_between(const Term& before, const Term& after) {
    std::map<std::string_view, int> added;
    count_operations(after, added, 1);
    count_operations(before, added, -1);
    const bool is_blurred = loses_inner_limit(before, after) || loses_elements(before, after) ||
                            asks_less_of_some(before, after) ||
                            is_passed_through_call(before, after);
    Distortion worst = is_blurred ? Distortion::blurred : Distortion::none;
    for (const auto& [symbol, count] : added) {
        if (count > 0) {
            worst = std::max(worst, distortion_by(symbol));
        }
    }
    return worst;
}

}  // namespace specgate::inline loosening
