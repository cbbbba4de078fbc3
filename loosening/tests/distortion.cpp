#include "loosening/tests/distortion.h"

#include <algorithm>
#include <map>

#include "assertions/model/folding.h"
#include "assertions/model/words.h"

namespace specgate::inline loosening {
namespace {

const std::map<std::string_view, Distortion> distortions = {
    {"min", Distortion::forced},        {"max", Distortion::forced},
    {"round", Distortion::forced},      {"abs", Distortion::forced},
    {"+", Distortion::forced},          {"-", Distortion::forced},
    {"*", Distortion::forced},          {"/", Distortion::forced},
    {"//", Distortion::forced},         {"%", Distortion::forced},
    {"or", Distortion::forced},         {"and", Distortion::forced},
    {op::choice, Distortion::forced},   {op::fallback, Distortion::forced},
    {op::slice, Distortion::blurred},   {op::any, Distortion::blurred},
    {op::each, Distortion::blurred},    {"sorted", Distortion::blurred},
    {"set", Distortion::blurred},       {"lower", Distortion::blurred},
    {"upper", Distortion::blurred},     {"strip", Distortion::blurred},
    {op::without, Distortion::blurred}, {"average", Distortion::blurred},
};

// Counts what happens to a value on its way out of the call that produced it.
void count_distortions(const Term& term, std::map<std::string_view, int>& counts, int step) {
    if (is_request(term) || is_operation(term, op::duration)) {
        return;
    }
    const auto found = distortions.find(term->text);
    const bool keeps_every_element = is_operation(term, op::each) && term->operands[1]->literal;
    if (has_form(term, Form::operation) && found != distortions.end() && !keeps_every_element) {
        counts[found->first] += step;
    }
    const bool has_inputs = has_form(term, Form::call) || has_form(term, Form::item);
    for (const Term& part : has_inputs ? parts_of(term).first(1) : parts_of(term)) {
        count_distortions(part, counts, step);
    }
}

// A limit inside a subject, as in the number of answers slower than 200 ms.
bool loses_inner_limit(const Term& before, const Term& after) {
    const auto is_lost = [&](const Term& part) {
        const auto is_alike = [&](const Term& other) { return other->outline == part->outline; };
        return has_form(part, Form::operation) && is_one_of(part->text, {"<", "<=", ">", ">="}) &&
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
        return has_form(part, Form::item) && has_form(part->operands[1], Form::number) &&
               same(part->operands[0], every->operands[0]);
    };
    if (!every || find_part(before, is_some)) {
        return false;
    }
    return find_part(after, is_some) || (find_part(after, is_one) && !mentions(after, every));
}

// Nobody knows what an unknown function leaves of a value.
bool is_passed_through_call(const Term& before, const Term& after) {
    const auto is_before = [&](const Term& argument) {
        return same(linear_form_of(argument).base, before);
    };
    return has_form(after, Form::call) &&
           std::ranges::any_of(parts_of(after).subspan(1), is_before);
}

}  // namespace

Distortion distortion_between(const Term& before, const Term& after) {
    std::map<std::string_view, int> added;
    count_distortions(after, added, 1);
    count_distortions(before, added, -1);
    const bool is_blurred = loses_inner_limit(before, after) || loses_elements(before, after) ||
                            is_passed_through_call(before, after);
    Distortion worst = is_blurred ? Distortion::blurred : Distortion::none;
    for (const auto& [symbol, count] : added) {
        if (count > 0) {
            worst = std::max(worst, distortions.at(symbol));
        }
    }
    return worst;
}

}  // namespace specgate::inline loosening
