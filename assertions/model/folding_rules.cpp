// The table of operations whose results can be known without running the test.

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "support/lists.h"

namespace specgate::inline assertions {
namespace {

constexpr size_t longest_text = 10'000;

const std::map<std::string_view, double (*)(double, double)> calculations = {
    {"+", [](double left, double right) { return left + right; }},
    {"-", [](double left, double right) { return left - right; }},
    {"*", [](double left, double right) { return left * right; }},
    {"/", [](double left, double right) { return left / right; }},
    {"//", [](double left, double right) { return std::floor(left / right); }},
    {"%", [](double left, double right) { return left - right * std::floor(left / right); }},
    {"**", [](double left, double right) { return std::pow(left, right); }},
    {"<<", [](double left, double right) { return left * std::pow(2, right); }},
    {"min", [](double left, double right) { return std::min(left, right); }},
    {"max", [](double left, double right) { return std::max(left, right); }},
};

Term fold_arithmetic(std::string_view symbol, const Terms& operands) {
    if (!std::ranges::all_of(operands, is_number)) {
        return nullptr;
    }
    const double result = calculations.at(symbol)(operands[0]->number, operands[1]->number);
    return std::isnan(result) ? nullptr : make_number(rounded(result));
}

Term fold_sum(std::string_view symbol, const Terms& operands) {
    if (std::ranges::any_of(operands, is_text)) {
        return fold(op::concat, operands);
    }
    if (is_list(operands[0]) && is_list(operands[1])) {
        Terms elements = operands[0]->operands;
        append(elements, operands[1]->operands);
        return make_list(elements);
    }
    return fold_arithmetic(symbol, operands);
}

void append_piece(Terms& pieces, const Term& piece) {
    const Term text = is_number(piece) ? make_text(fmt::format("{}", piece->number)) : piece;
    const bool joins = is_string(text) && !pieces.empty() && is_string(pieces.back()) &&
                       pieces.back()->text.size() < longest_text;
    if (joins) {
        pieces.back() = make_text(pieces.back()->text + text->text);
    } else if (!is_string(text) || !text->text.empty()) {
        pieces.push_back(text);
    }
}

Term fold_concat(std::string_view symbol, const Terms& operands) {
    Terms pieces;
    for (const Term& operand : operands) {
        for (const Term& piece :
             is_operation(operand, op::concat) ? operand->operands : Terms{operand}) {
            append_piece(pieces, piece);
        }
    }
    if (pieces.empty()) {
        return make_text("");
    }
    if (pieces.size() == 1 && is_string(pieces[0])) {
        return pieces[0];
    }
    return make_term({.form = Form::operation, .text = std::string(symbol), .operands = pieces});
}

Term fold_not(std::string_view /*symbol*/, const Terms& operands) {
    const std::optional<bool> truth = truth_of(operands[0]);
    return truth ? make_boolean(!*truth) : nullptr;
}

Term fold_logic(std::string_view symbol, const Terms& operands) {
    const std::optional<bool> first = truth_of(operands[0]);
    if (!first) {
        return nullptr;
    }
    return *first == (symbol == "or") ? operands[0] : operands[1];
}

// `x < 1 ? 1 : x` is `max(x, 1)`. Absent for any other choice.
Term clamp_in(const Term& condition, const Term& limit, const Term& value) {
    const bool is_clamp = has_form(condition, Form::operation) &&
                          is_listed(condition->text, "< <= > >=") &&
                          std::ranges::equal(condition->operands, Terms{value, limit}, same);
    return is_clamp ? fold(condition->text.starts_with('<') ? "max" : "min", {value, limit})
                    : nullptr;
}

Term fold_choice(std::string_view /*symbol*/, const Terms& operands) {
    if (const std::optional<bool> truth = truth_of(operands[0])) {
        return operands[*truth ? 1 : 2];
    }
    if (same(operands[1], operands[2])) {
        return operands[1];
    }
    if (has_form(operands[1], Form::boolean) && has_form(operands[2], Form::boolean)) {
        return operands[1]->number != 0 ? operands[0] : fold("not", {operands[0]});
    }
    return clamp_in(operands[0], operands[1], operands[2]);
}

Term fold_fallback(std::string_view /*symbol*/, const Terms& operands) {
    return is_item(operands[0]) ? nullptr : operands[0];
}

Term fold_length(std::string_view /*symbol*/, const Terms& operands) {
    const Term& collection = operands[0];
    if (is_string(collection) || is_null(collection)) {
        return make_number(static_cast<double>(collection->text.size()));
    }
    const auto size = static_cast<double>(collection->operands.size());
    return is_collection(collection) && size > 0 ? make_number(size) : nullptr;
}

Term fold_reordering(std::string_view symbol, const Terms& operands) {
    if (!is_list(operands[0]) || !operands[0]->literal) {
        return nullptr;
    }
    Terms elements = operands[0]->operands;
    if (symbol == "set") {
        return make_set(elements);
    }
    std::ranges::sort(elements, [](const Term& left, const Term& right) {
        return std::tie(left->number, left->text, left->identity) <
               std::tie(right->number, right->text, right->identity);
    });
    return make_list(elements);
}

Term fold_element(std::string_view /*symbol*/, const Terms& operands) {
    const Term& collection = operands[0];
    const bool is_unfiltered =
        is_operation(collection, op::each) && truth_of(collection->operands[1]).value_or(false);
    return is_unfiltered ? collection->operands[0] : nullptr;
}

struct FoldingRule {
    size_t operand_count;  // 0 for any number of them.
    Term (*apply)(std::string_view symbol, const Terms& operands);
};

const std::map<std::string_view, FoldingRule> rules = {
    {"+", {2, fold_sum}},
    {"not", {1, fold_not}},
    {"and", {2, fold_logic}},
    {"or", {2, fold_logic}},
    {"set", {1, fold_reordering}},
    {"sorted", {1, fold_reordering}},
    {op::choice, {3, fold_choice}},
    {op::concat, {0, fold_concat}},
    {op::element, {1, fold_element}},
    {op::fallback, {2, fold_fallback}},
    {op::length, {1, fold_length}},
};

}  // namespace

Term apply_folding_rule(std::string_view symbol, const Terms& operands) {
    const auto found = rules.find(symbol);
    if (found == rules.end()) {
        const bool is_arithmetic = operands.size() == 2 && calculations.contains(symbol);
        return is_arithmetic ? fold_arithmetic(symbol, operands) : nullptr;
    }
    const FoldingRule& rule = found->second;
    const bool fits = rule.operand_count == 0 || rule.operand_count == operands.size();
    return fits ? rule.apply(symbol, operands) : nullptr;
}

}  // namespace specgate::inline assertions
