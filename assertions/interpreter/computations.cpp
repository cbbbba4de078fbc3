// How the interpreter spares itself a long helper that only computes, such as a schema validator.
//
// Each test would take long to follow it, and get a value that is too large to compare. So it is
// read once with unknown arguments, and its calls get a short form of what that gave.
#include <algorithm>
#include <string>
#include <utility>

#include "assertions/interpreter/interpreter.h"
#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr size_t steps_of_long_helper = 400;
constexpr size_t largest_compared_value = 1'000;

// These stand in a summary until a call fills them in.
Term unknown_argument(size_t index) {
    return make_name("argument " + std::to_string(index));
}

Term computed_value() {
    return make_name("computed value");
}

// The same call, with nothing known of its arguments but their places and names.
Call with_unknown_arguments(Call call) {
    size_t index = 0;
    for (Term& argument : call.positional) {
        argument = unknown_argument(index++);
    }
    for (Term& keyword : call.keywords) {
        keyword = make_keyword(keyword->text, unknown_argument(index++));
    }
    return call;
}

Hash form_of(const Call& call) {
    Hash form = call.positional.size();
    for (const Term& keyword : call.keywords) {
        form = combine(form, digest_of(keyword->text));
    }
    return form;
}

bool is_too_large(const Term& value) {
    return value->size > largest_compared_value || find_part(value, is_of_form<Form::opaque>);
}

// Keeps the cases in which the value is fixed, since a new one can make a check of it void.
Term abridged(const Term& value) {
    if (value->literal) {
        return value;
    }
    if (!is_operation(value, op::choice) || is_too_large(value->operands[0])) {
        return computed_value();
    }
    const Terms& choice = value->operands;
    return fold(op::choice, {choice[0], abridged(choice[1]), abridged(choice[2])});
}

Term filled_in(Term summary, const Call& call, const Term& computed) {
    Terms arguments = call.positional;
    append(arguments, transformed(call.keywords, value_passed_as));
    for (size_t index = 0; index < arguments.size(); ++index) {
        summary = substitute(summary, unknown_argument(index), arguments[index]);
    }
    return substitute(summary, computed_value(), computed);
}

bool holds_own_code(const Term& value, Program& program) {
    const Object* object = program.object_of(value);
    const auto is_own = [&](const Term& part) { return holds_own_code(part, program); };
    const bool has_parts = !value->literal && (is_collection(value) || is_keyword(value));
    return (object != nullptr && object->kind >= Object::function) ||
           (has_parts && std::ranges::any_of(value->operands, is_own));
}

bool is_idle(const Test& test) {
    return test.assertions.empty() && test.skips.empty() && test.waits.empty() &&
           test.requests.empty();
}

}  // namespace

Term Interpreter::call_helper(const Object& function, const Call& call) {
    const std::pair key(function.code, form_of(call));
    Term result;
    if (!program_.summaries.contains(key)) {
        const size_t first_step = steps_;
        const size_t first_assertion = recorder_.assertion_count();
        const bool yields_to_caller = next_on_yield_ != nullptr;
        result = enter_function(function, call);
        if (steps_ - first_step < steps_of_long_helper || yields_to_caller ||
            recorder_.assertion_count() > first_assertion || !may_sum_up(function, call)) {
            return result;
        }
        // The entry comes first, as the helper may call itself.
        Term& entry = program_.summaries[key];
        entry = sum_up(function, call);
    }
    const Term summary = program_.summaries.at(key);
    if (!summary || !may_sum_up(function, call)) {
        return result ? result : enter_function(function, call);
    }
    const Call unknown{make_name(function.code->text), call.positional, call.keywords};
    return filled_in(summary, call, recorder_.call(unknown.as_term()));
}

// Not where the helper could run code of its caller, which may hold checks.
bool Interpreter::may_sum_up(const Object& function, const Call& call) {
    const auto is_own = [&](const Term& argument) { return holds_own_code(argument, program_); };
    const bool is_closure =
        function.scope != function.scope->module->scope && function.scope->group == nullptr;
    return !is_closure && function.marks.empty() && !next_on_yield_ && group_ == nullptr &&
           std::ranges::none_of(call.arguments(), is_own);
}

// Absent if the helper does more than compute, or gives a value that can be compared.
Term Interpreter::sum_up(const Object& function, const Call& call) {
    Test trial;
    Recorder recorder(trial);
    Interpreter reader(program_, module_, recorder);
    const Journal::Bookmark start = reader.journal_.bookmark();
    const Term value = reader.enter_function(function, with_unknown_arguments(call));
    const bool only_computes = reader.journal_.rewind(start).empty() && is_idle(trial);
    const bool is_long = reader.steps_ >= steps_of_long_helper;
    return only_computes && is_long && (value->literal || is_too_large(value)) ? abridged(value)
                                                                               : nullptr;
}

}  // namespace specgate::inline assertions::reading
