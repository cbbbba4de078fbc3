#include "assertions/python/exports.h"

#include <algorithm>

#include "assertions/python/idioms.h"

namespace specgate::inline assertions::reading::python {
namespace {

bool mentions_name(const Node& node, std::string_view name) {
    return node.text == name || std::ranges::any_of(node.children, [&](const Node& child) {
               return mentions_name(child, name);
           });
}

bool is_used_by_a_function(const Node& node, std::string_view name) {
    if (node.kind == "function_definition") {
        return node.text.find(name) != std::string_view::npos && mentions_name(node, name);
    }
    return std::ranges::any_of(
        node.children, [&](const Node& child) { return is_used_by_a_function(child, name); });
}

// A number, or a list or map of them.
bool holds_only_numbers(const Term& value) {
    if (has_form(value, Form::map)) {
        return std::ranges::all_of(value->operands, [](const Term& entry) {
            return holds_only_numbers(entry->operands[1]);
        });
    }
    return has_form(value, Form::number) ||
           (has_form(value, Form::list) &&
            std::ranges::all_of(value->operands, holds_only_numbers));
}

void collect_visible_lines(const Node& node, std::vector<std::string_view>& lines) {
    const bool is_function = node.kind == "function_definition";
    const bool sets_number =
        node.kind == "assignment" && (node.holds("integer") || node.holds("float"));
    if (sets_number || (is_function && is_assertion_helper(node))) {
        lines.push_back(node.text);
    } else if (!is_function) {
        for (const Node& child : node.children) {
            collect_visible_lines(child, lines);
        }
    }
}

}  // namespace

Term as_seen_by_tests(const Module& module, std::string_view name, const Term& value) {
    if (!module.is_production || has_form(value, Form::name) || has_form(value, Form::constant)) {
        return value;
    }
    if (!value->literal) {
        return make_name(name);
    }
    TermNode constant{.form = Form::constant, .text = std::string(name), .operands = {value}};
    if (!holds_only_numbers(value) || is_used_by_a_function(module.syntax.root, name)) {
        return make_term(constant);
    }
    // The number makes it another constant when its value changes.
    constant.number = value->number;
    return value->operands.empty() ? make_term(constant) : value;
}

std::vector<std::string_view> visible_lines_of(const Module* module) {
    std::vector<std::string_view> lines;
    if (module != nullptr) {
        collect_visible_lines(module->syntax.root, lines);
    }
    return lines;
}

}  // namespace specgate::inline assertions::reading::python
