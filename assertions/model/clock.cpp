#include "assertions/model/clock.h"

#include <algorithm>
#include <cmath>

#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions {
namespace {

std::optional<double> patience_between(const Linear& left, const Linear& right) {
    const double gap = std::abs(right.offset - left.offset);
    if (is_operation(left.base, op::clock) && is_operation(right.base, op::clock)) {
        return gap / left.scale;
    }
    const Linear& measured = left.base ? left : right;
    const bool has_limit = !left.base || !right.base;
    if (has_limit && is_operation(measured.base, op::duration)) {
        return gap / measured.scale;
    }
    const bool is_counter =
        is_operation(measured.base, op::changed) && is_number(measured.base->operands[0]);
    if (has_limit && is_counter) {
        return std::abs((left.base ? right : left).offset - measured.base->operands[0]->number);
    }
    return std::nullopt;
}

std::optional<double> patience_of(const Term& term) {
    if (!has_form(term, Form::operation) || !is_listed(term->text, "< <= > >=")) {
        return std::nullopt;
    }
    return patience_between(linear_form_of(term->operands[0]), linear_form_of(term->operands[1]));
}

}  // namespace

Term clock_reading(const Terms& calls) {
    return make_term(
        {.form = Form::operation, .text = std::string(op::clock), .serial = calls.size()});
}

Term subtract_readings(const Term& left, const Term& right, const Terms& calls) {
    const Linear end = linear_form_of(left);
    const Linear start = linear_form_of(right);
    if (!is_operation(end.base, op::clock) || !is_operation(start.base, op::clock) ||
        end.scale != start.scale) {
        return fold("-", {left, right});
    }
    const auto earlier = std::span(calls).first(std::min(end.base->serial, calls.size()));
    const auto timed = earlier.subspan(std::min(start.base->serial, earlier.size()));
    const Terms requests = filtered(timed, is_request);
    const Term duration =
        fold(op::duration, requests.empty() ? Terms(timed.begin(), timed.end()) : requests);
    const Term scaled = end.scale == 1 ? duration : fold("*", {duration, make_number(end.scale)});
    const double offset = end.offset - start.offset;
    return offset == 0 ? scaled : fold("+", {scaled, make_number(offset)});
}

std::optional<double> patience_in(const Term& condition) {
    return patience_of(
        find_part(condition, [](const Term& part) { return patience_of(part).has_value(); }));
}

}  // namespace specgate::inline assertions
