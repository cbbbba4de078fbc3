// Builds terms, and works out at once whatever is known, so that `2 * 100` is the same as `200`.
#pragma once

#include <optional>
#include <string_view>

#include "assertions/model/term.h"

namespace specgate::inline assertions {

// The operations that all languages share, besides + - * / // % == != < <= > >= in and or not.
namespace op {
constexpr std::string_view all = "all";                      // (collection)
constexpr std::string_view any = "any";                      // (collection)
constexpr std::string_view approximately = "approximately";  // (value, tolerance)
constexpr std::string_view changed = "changed";    // (first value) of a variable that a loop sets
constexpr std::string_view choice = "choice";      // (condition, value, other value)
constexpr std::string_view clock = "clock";        // A reading of one, in seconds.
constexpr std::string_view concat = "concat";      // (pieces of text...)
constexpr std::string_view duration = "duration";  // (what was timed...), in seconds
constexpr std::string_view each = "each";          // (value for an element, filter)
constexpr std::string_view element = "element";    // (collection): every element in turn
constexpr std::string_view ends_with = "ends_with";
constexpr std::string_view fallback = "fallback";  // (value, what stands in if it is missing)
constexpr std::string_view grown = "grown";        // A collection that something was added to.
constexpr std::string_view instance_of = "instance_of";  // (value, type or list of types)
constexpr std::string_view length = "len";
constexpr std::string_view matches = "matches";  // (text, pattern)
constexpr std::string_view near = "near";        // (value, expected, tolerance)
constexpr std::string_view raises = "raises";    // (call, type or list of types)
constexpr std::string_view range = "range";      // (first, end)
constexpr std::string_view slice = "slice";      // (collection, limits...)
constexpr std::string_view starts_with = "starts_with";
constexpr std::string_view status = "status";      // (response)
constexpr std::string_view wildcard = "wildcard";  // Equal to everything.
constexpr std::string_view without = "without";    // (collection), after something was taken out
}  // namespace op

Term fold(std::string_view symbol, const Terms& operands);
Term fold_item(const Term& collection, const Term& key);
Term item_at(const Term& list, size_t index);

// All of the conditions joined by "and", or by "or".
Term fold_all(std::string_view symbol, const Terms& conditions);

// From lists of a key and a value. The order does not count, and a later key wins.
Term make_map(const Terms& entries);
Term make_set(Terms elements);

// Whether a term is text, be it known in full or only in pieces.
bool is_text(const Term& term);

// Whether a value counts as true, if that is known.
std::optional<bool> truth_of(const Term& term);

// `term` with `value` in place of `part`, folded again.
Term substitute(const Term& term, const Term& part, const Term& value);

// A term as `base * scale + offset`. A plain number has no base.
struct Linear {
    Term base;
    double scale = 1;
    double offset = 0;
};

Linear linear_form_of(const Term& term);

// The term's value if it is a number, also through the constants of production code.
std::optional<double> number_of(const Term& term);

// Drops the noise that arithmetic leaves in the last digits: 0.1 + 0.2 becomes 0.3.
double rounded(double value);

// From the table in folding_rules.cpp: the result, or an absent term if these operands don't settle
// it.
Term apply_folding_rule(std::string_view symbol, const Terms& operands);

}  // namespace specgate::inline assertions
