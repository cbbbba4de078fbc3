#include "assertions/interpreter/production.h"

#include <algorithm>

#include "assertions/frameworks/host.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

bool is_used_by_a_function(const Code& code, std::string_view name) {
    const auto is_use = [&](const Code& part) { return part.text == name; };
    const auto has_use = [&](const Code& part) {
        return part.shape == Shape::function && part.find_part(is_use) != nullptr;
    };
    return code.find_part(has_use) != nullptr;
}

// A number, or a list or map of them.
bool holds_only_numbers(const Term& value) {
    const auto is_numeric = [&](const Term& part) {
        return holds_only_numbers(is_map(value) ? part->operands[1] : part);
    };
    return is_number(value) ||
           (is_collection(value) && std::ranges::all_of(value->operands, is_numeric));
}

}  // namespace

bool is_assertion_helper(const Code& function) {
    return has_word(function.text, "assert expect check verify") && function[1].mentions("assert");
}

Term as_seen_by_tests(SourceFile& file, std::string_view name, const Term& value) {
    if (is_name(value) || has_form(value, Form::constant) || is_namespace(value)) {
        return value;
    }
    if (!value->literal) {
        return make_name(name);
    }
    TermNode constant{.form = Form::constant, .text = std::string(name), .operands = {value}};
    if (!holds_only_numbers(value) || is_used_by_a_function(file.code(), name)) {
        return make_term(constant);
    }
    // The number makes it another constant when its value changes.
    constant.number = value->number;
    return value->operands.empty() ? make_term(constant) : value;
}

}  // namespace specgate::inline assertions::reading
