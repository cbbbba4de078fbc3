// How the interpreter evaluates a call, and finds out whose business it is.
#include <array>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/assertion_calls.h"
#include "assertions/frameworks/durations.h"
#include "assertions/frameworks/expectations.h"
#include "assertions/frameworks/library.h"
#include "assertions/frameworks/requests.h"
#include "assertions/frameworks/response_checks.h"
#include "assertions/frameworks/responses.h"
#include "assertions/frameworks/waits.h"
#include "assertions/interpreter/interpreter.h"
#include "assertions/model/folding.h"
#include "assertions/model/subjects.h"
#include "assertions/model/words.h"
#include "support/lists.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

// Where two could take a call, the earlier one is meant.
constexpr std::array readers = {read_response_check, read_expectation, read_verification,
                                read_polling,        read_assertion,   read_time,
                                read_request,        read_library_call};

bool is_reference(const Code& code) {
    return code.shape == Shape::operation && code.text == "&" && code.parts.size() == 1 &&
           code[0].shape == Shape::name;
}

// The variable that `ids.sort()` or `slices.Sort(ids)` puts in order. Null for any other call.
const Code* find_sorted_list(const Code& code, const Call& call, const Language& language) {
    const bool sorts = call.verb == "sort" && (language.sorts_in_place || call.name() == "sort!");
    const Code* list = sorts && call.receiver() ? &code[0][0] : nullptr;
    if (is_named(call.receiver(), "sort slices collections arrays array")) {
        const bool sorts_argument =
            is_listed(call.verb, "sort sortfunc strings ints slice") && call.argument(0);
        list = sorts_argument ? &code[1] : nullptr;
    }
    return list != nullptr && list->shape == Shape::name ? list : nullptr;
}

}  // namespace

Term Interpreter::evaluate_callee(const Code& code) {
    if (code.shape == Shape::name) {
        Term variable = find_variable(code.text);
        // Java and Ruby keep methods and variables apart.
        const bool is_callable = variable && !variable->literal && !is_request(variable);
        return is_callable ? variable : make_name(code.text);
    }
    if (code.shape != Shape::member) {
        return evaluate(code);
    }
    const Term object = evaluate_object(code);
    if (is_operation(object, "package")) {
        return member(object, code.text);
    }
    Term own =
        is_map(object) ? fold_item(object, make_text(code.text)) : own_member(object, code.text);
    const bool is_callee = own && (own->handle != 0 || (is_name(own) && object->handle != 0));
    return is_callee ? own : make_member(object, code.text);
}

void Interpreter::add_arguments(Call& call, const Code& code) {
    for (size_t index = 1; index < code.parts.size(); ++index) {
        const Code& argument = code[index];
        const bool is_spread = argument.is_spread();
        Term value = evaluate(is_spread ? argument[0] : argument);
        // RSpec's `change { x }` is about `x`.
        if (is_function(value) && call.name() == "change") {
            value = invoke(value, {});
        }
        if (is_spread && is_list(value)) {
            append(call.positional, value->operands);
        } else if (argument.text == "**" && is_map(value_passed_as(value))) {
            append(call.keywords, keywords_in(value_passed_as(value)));
        } else if (is_keyword(value)) {
            call.keywords.push_back(value);
        } else {
            // The arguments of `listOf` and its like are rows.
            const bool may_be_row = value->origin.number == 0 && value->form <= Form::list;
            call.positional.push_back(may_be_row ? as_row(value, argument) : value);
        }
    }
}

Term Interpreter::evaluate_call(const Code& code) {
    Call call{evaluate_callee(code[0])};
    add_arguments(call, code);
    is_pending = is_pending && !language().calls_await_arguments;
    if (Term grown = call_growing(code, call)) {
        return grown;
    }
    // Each step of a chain that is spread over several lines has a line of its own.
    const SourceLine statement = recorder_.place.line;
    const SourceLine step =
        file().lines(code[0].last_line, first_function_in(call) ? 0 : code.last_line);
    if (code[0].shape == Shape::member && trim(step.text).starts_with('.')) {
        recorder_.place.line = step;
    }
    Term result = perform(call);
    recorder_.place.line = statement;
    idle_readings_ = is_operation(linear_form_of(result).base, op::clock) ? idle_readings_ + 1 : 0;
    fill_arguments(code, call, result);
    if (const Code* list = find_sorted_list(code, call, language())) {
        assign(*list, fold("sorted", {evaluate(*list)}));
    } else if (call.name().ends_with('!') && call.receiver() && is_substitution(result)) {
        assign(code[0][0], result);
    } else if (call.receiver()) {
        change_in_place(code[0][0], call.verb);
    }
    return result;
}

// `rows.push(row)`, and Go's `append(rows, row)`.
Term Interpreter::call_growing(const Code& code, const Call& call) {
    if (call.receiver()) {
        const bool adds = is_listed(call.verb, "push add append pushback emplaceback");
        return adds && grow(code[0][0], call.positional) ? make_null() : nullptr;
    }
    if (call.verb != "append" || !is_list(call.argument(0))) {
        return nullptr;
    }
    const Terms added(call.positional.begin() + 1, call.positional.end());
    return callback_age_ == 0 ? fold("+", {call.positional[0], make_list(added)})
                              : fold(op::grown, added);
}

// A variable that is passed by reference holds whatever the call left in it.
void Interpreter::fill_arguments(const Code& code, const Call& call, const Term& result) {
    if (call.verb == "servehttp" && is_request(result)) {
        assign(code[1], result);
    }
    for (size_t index = 1; index < code.parts.size() && is_call(result); ++index) {
        const Term value = call.argument(index - 1);
        if (!is_reference(code[index]) || !value || is_function(value)) {
            continue;
        }
        if (is_listed(call.verb, "decode unmarshal")) {
            const bool reads_receiver = call.verb == "decode" && call.receiver();
            assign(code[index][0], json_of(reads_receiver ? call.receiver() : call.positional[0]));
        } else if (is_name(value) || (value->literal && language().writes_through_references)) {
            assign(code[index][0], fold("filled", {result}));
        }
    }
}

Term Interpreter::perform(const Call& call) {
    for (const auto step :
         {&Interpreter::call_own, &Interpreter::call_extension, &Interpreter::call_declaration,
          &Interpreter::call_failure, &Interpreter::call_runner, &Interpreter::call_iteration}) {
        if (Term result = (this->*step)(call)) {
            return result;
        }
    }
    for (const CallReader reader : language().readers) {
        if (Term result = reader(call, *this)) {
            return result;
        }
    }
    for (const CallReader reader : readers) {
        if (Term result = reader(call, *this)) {
            if (reader == read_request) {
                record_waits(call, language().wait_unit, recorder_);
                run_callbacks(make_list(call.positional), {make_member(result, "let")});
            }
            return result;
        }
    }
    return call_unknown(call);
}

}  // namespace specgate::inline assertions::reading
