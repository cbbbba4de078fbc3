// The field or header of a response that a term reads.
#include <algorithm>

#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "loosening/cover/field_claims.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

// A method such as `asText()` or `get("id")`, whose own name is not that of a field.
bool is_accessor(const std::string& name) {
    constexpr std::string_view accessors =
        "get path jsonpath at fetch dig getproperty getstring getint getlong getboolean getdouble "
        "getlist getvalues unwrap tostring tostr toi tof then extract pointer";
    return name.starts_with("as") || is_listed(name, accessors);
}

// REST Assured and its like name a field by a path: "$.items[0].price".
ResponsePlace along_path(ResponsePlace place, std::string path) {
    if (place.is_header) {
        return place_within(std::move(place), path);
    }
    for (const char mark : {'[', ']', '/', '$'}) {
        std::ranges::replace(path, mark, '.');
    }
    for (const std::string& step : split(path, '.')) {
        if (!step.empty()) {
            const bool is_index = step.find_first_not_of("0123456789*") == std::string::npos;
            place = place_within(std::move(place), is_index ? every_item : step);
        }
    }
    return place;
}

ResponsePlace place_of(const Term& term);

ResponsePlace place_of_call(const Term& call) {
    const Term& callee = call->operands[0];
    if (!is_member(callee)) {
        return {};
    }
    ResponsePlace place = place_of(callee->operands[0]);
    const std::string name = plain_name(callee->text);
    if (!is_accessor(name)) {
        place = place_within(std::move(place), name.substr(name.starts_with("get") ? 3 : 0));
    }
    for (const Term& argument : parts_of(call).subspan(1)) {
        if (is_string(value_of(argument))) {
            place = along_path(std::move(place), value_of(argument)->text);
        } else if (is_number(argument) && is_accessor(name)) {
            place = place_within(std::move(place), every_item);
        }
    }
    return place;
}

ResponsePlace place_of_operation(const Term& term) {
    const Terms& operands = term->operands;
    if (term->text == op::element) {
        return place_within(place_of(operands[0]), every_item);
    }
    if (term->text == op::choice) {
        return place_of(operands[operands[1]->literal ? 2 : 1]);
    }
    const bool hands_on =
        is_listed(term->text, "json int str set keys sorted") || term->text == op::fallback;
    return hands_on && !operands.empty() ? place_of(operands[0]) : ResponsePlace();
}

ResponsePlace place_of(const Term& term) {
    switch (term->form) {
        case Form::member: return place_within(place_of(term->operands[0]), term->text);
        case Form::item: {
            const Term& key = value_of(term->operands[1]);
            return place_within(place_of(term->operands[0]),
                                is_string(key) ? key->text : every_item);
        }
        case Form::call: return place_of_call(term);
        case Form::operation: return place_of_operation(term);
        default: return {};
    }
}

bool asks_for_type(const Term& term) {
    return is_operation(term, "typeof") || is_operation(term, "type") ||
           (is_call(term) && term->operands.size() == 2 &&
            is_listed(term->operands[0]->text, "type typeof"));
}

}  // namespace

PlaceRead read_of(const Term& subject) {
    if (!subject) {
        return {};
    }
    if (is_operation(subject, op::length) || asks_for_type(subject)) {
        return {place_of(subject->operands.back()),
                asks_for_type(subject) ? Aspect::type : Aspect::size};
    }
    return {place_of(subject), Aspect::value,
            is_operation(subject, op::fallback) ? subject->operands[1] : nullptr};
}

ResponsePlace place_within(ResponsePlace place, std::string_view key) {
    const std::string step = key == every_item ? every_item : plain_name(key);
    if (is_listed(step, "header headers") && !place.is_header &&
        std::ranges::all_of(place.steps, may_be_envelope)) {
        return {.is_header = true};
    }
    if (!place.is_header || place.steps.empty()) {
        place.steps.push_back(step);
    }
    return place;
}

bool is_same_place(const ResponsePlace& first, const ResponsePlace& second) {
    const auto start_of = [](const std::vector<std::string>& steps) {
        return steps.empty() ? steps.end()
                             : std::find_if_not(steps.begin(), steps.end() - 1, may_be_envelope);
    };
    return first.is_header == second.is_header &&
           std::equal(start_of(first.steps), first.steps.end(), start_of(second.steps),
                      second.steps.end());
}

bool may_be_envelope(const std::string& step) {
    return step == every_item || is_listed(step,
                                           "json body data text content parsedbody parsedresponse "
                                           "response result read rootelement "
                                           "send await expect");
}

}  // namespace specgate::inline loosening
