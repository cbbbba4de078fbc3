// How the interpreter takes both sides of a branch, and joins their variables afterwards.
#include <cctype>
#include <utility>

#include "assertions/frameworks/errors.h"
#include "assertions/interpreter/interpreter.h"
#include "assertions/interpreter/operators.h"
#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/normal_form.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr size_t most_arms = 100;

bool is_new_variable(const Code& pattern) {
    return pattern.shape == Shape::name && !is_listed(pattern.text, "true false") &&
           (pattern.text.empty() || std::isupper(static_cast<unsigned char>(pattern.text[0])) == 0);
}

}  // namespace

Term Interpreter::run_if(const Code& code, Reading read_side) {
    const Term condition = evaluate(code[0]);
    return run_branches(
        condition, [&] { return (this->*read_side)(code[1]); },
        [&] { return (this->*read_side)(code[2]); });
}

// The subject is absent where each arm has a condition of its own.
Term Interpreter::run_cases(const Code& code, const Term& subject, size_t index) {
    const Code& arm = code[index];
    if (arm.is_nothing() || index > most_arms) {
        has_reached_limit_ = has_reached_limit_ || index > most_arms;
        return make_null();
    }
    move_to(file().lines(arm.line, arm.line));
    const bool is_last = index + 1 == code.parts.size();
    const auto fits = [&](const Code& one) {
        return subject ? match(subject, one) : evaluate(one);
    };
    const Term otherwise = is_last ? make_boolean(true) : make_name("no other case");
    const Term condition =
        arm[0].parts.empty() ? otherwise : fold_all("or", transformed(arm[0].parts, fits));
    const auto run_arm = [&] {
        Term last = make_null();
        for (size_t part = 1; part < arm.parts.size(); ++part) {
            const bool ends_arm = arm[part].shape == Shape::stop && language().break_leaves_switch;
            last = ends_arm ? last : run_statement(arm[part]);
        }
        return last;
    };
    return run_branches(condition, run_arm, [&] { return run_cases(code, subject, index + 1); });
}

// Binds the pattern's variables, and gives the condition under which it matches.
Term Interpreter::match(const Term& value, const Code& pattern) {
    if (pattern.is_nothing()) {
        return make_boolean(true);  // The `_` in `Err(_)` is no node of the syntax tree.
    }
    const Patterns patterns = language().patterns;
    if (pattern.is_name("_") || (patterns == Patterns::variants && is_new_variable(pattern))) {
        declare(pattern, value);
        return make_boolean(true);
    }
    if (pattern.shape == Shape::call && patterns != Patterns::values) {
        return match_variant(value, pattern);
    }
    if (pattern.shape == Shape::operation && is_listed(pattern.text, "| or and")) {
        const Term first = match(value, pattern[0]);
        return fold(pattern.text == "and" ? "and" : "or", {first, match(value, pattern[1])});
    }
    if (pattern.shape == Shape::operation && pattern.parts.size() == 1 &&
        is_listed(pattern.text, "not < <= > >=")) {
        return pattern.text == "not" ? fold("not", {match(value, pattern[0])})
                                     : fold(pattern.text, {value, evaluate(pattern[0])});
    }
    const Term expected = evaluate(pattern);
    if (patterns == Patterns::types && is_name(expected) && !is_new_variable(pattern)) {
        return is_instance(value, expected);
    }
    return apply_operator(is_operation(expected, op::range) ? "in" : "==", {value, expected},
                          *this);
}

// Rust's `Ok(x)` or `Shape::Round { radius }`, and C#'s `Circle circle`.
Term Interpreter::match_variant(const Term& value, const Code& pattern) {
    if (pattern[0].is_name("Err")) {
        return fold("and",
                    {fold("==", {value, make_null()}), match(fold("error", {value}), pattern[1])});
    }
    if (is_listed(pattern[0].text, "Ok Some")) {
        return fold("and", {fold("!=", {value, make_null()}), match(value, pattern[1])});
    }
    for (size_t index = 1; index < pattern.parts.size(); ++index) {
        const Term field = item_at(value, index - 1);
        declare(pattern[index], language().patterns == Patterns::variants ? field : value);
    }
    return is_instance(value, evaluate(pattern[0]));
}

Term Interpreter::run_branches(const Term& condition, const Step& taken, const Step& other) {
    struct Side {
        Term value;
        bool has_left = false;
        Journal::Writes writes;
    };
    // A comparison of known values is as good as true or false.
    const Relation relation = claim_of(condition).relation;
    const bool is_known = relation == Relation::always || relation == Relation::never;
    const Term decision = is_known ? make_boolean(relation == Relation::always) : condition;
    const Recorder::Place place = recorder_.place;
    const bool had_left = frame_.has_left;
    const auto run_under = [&](const Term& guard, const Step& run) {
        const Recorder::Block block(recorder_);
        const Journal::Bookmark start = journal_.bookmark();
        recorder_.place = place;
        recorder_.guard(guard);
        frame_.has_left = false;
        const size_t outer_start = std::exchange(branch_start_, recorder_.calls().size());
        const Term value = run();
        branch_start_ = outer_start;
        return Side{value, frame_.has_left, journal_.rewind(start)};
    };
    const Side first = run_under(decision, taken);
    const Side second = run_under(fold("not", {decision}), other);
    recorder_.place = place;

    const bool is_open = !truth_of(decision) && first.has_left != second.has_left;
    const Term outcome = is_open ? make_boolean(second.has_left) : decision;
    journal_.merge(outcome, first.writes, second.writes);
    frame_.has_left =
        had_left || (truth_of(outcome).value_or(true) ? first.has_left : second.has_left);
    return fold(op::choice, {outcome, first.value, second.value});
}

}  // namespace specgate::inline assertions::reading
