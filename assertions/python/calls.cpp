// What the interpreter makes of a call: a helper, an assertion, a request, or something unknown.
#include <algorithm>

#include "assertions/frameworks/waits.h"
#include "assertions/model/clock.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "assertions/python/http.h"
#include "assertions/python/interpreter.h"
#include "assertions/python/library.h"

namespace specgate::inline assertions::reading::python {
namespace {

void add_splat(Call& call, const Term& value) {
    if (has_form(value, Form::list)) {
        call.positional.insert(call.positional.end(), value->operands.begin(),
                               value->operands.end());
    } else if (has_form(value, Form::map)) {
        for (const Term& entry : value->operands) {
            call.keywords.push_back(make_keyword(fold_item(entry, make_number(0))->text,
                                                 fold_item(entry, make_number(1))));
        }
    } else {
        call.keywords.push_back(make_keyword("*", value));
    }
}

}  // namespace

Call Interpreter::prepare_call(const Node& node) {
    Call call{evaluate(node["function"])};
    const Node& arguments = node["arguments"];
    if (arguments.kind == "generator_expression") {
        call.positional.push_back(evaluate(arguments));
        return call;
    }
    for (const Node& argument : arguments.children) {
        if (argument.kind == "keyword_argument") {
            call.keywords.push_back(
                make_keyword(argument["name"].text, evaluate(argument["value"])));
        } else if (argument.kind == "list_splat" || argument.kind == "dictionary_splat") {
            add_splat(call, evaluate(argument.at(0)));
        } else {
            call.positional.push_back(evaluate(argument));
        }
    }
    return call;
}

Term Interpreter::evaluate_call(const Node& node) {
    return perform(prepare_call(node));
}

Term Interpreter::perform(const Call& call) {
    if (side_.program.object_of(call.callee, Object::function) != nullptr) {
        return call_function(call);
    }
    const Object* type = side_.program.object_of(call.callee, Object::type);
    if (type != nullptr && !type->scope->module->is_production) {
        return instantiate(call);
    }
    if (call.full_name() == "super") {
        return call_super();
    }
    if (Term result = call_test_framework(call)) {
        return result;
    }
    if (Term result = evaluate_library_call(call)) {
        return result;
    }
    if (Term result = read_clock(call)) {
        return result;
    }
    return call_unknown(call);
}

Term Interpreter::call_test_framework(const Call& call) {
    if (is_one_of(call.full_name(), {"fail", "pytest.fail"})) {
        recorder_.fail();
    } else if (const std::optional<Mark> mark = mark_set_by(call)) {
        recorder_.stop(mark->type, mark->when);
        return call.as_term();
    } else if (const ExpectedError expected = error_expected_by(call); expected.types) {
        if (!expected.call.callee) {
            return call.as_term();
        }
        return run_expecting(expected, [&] { last_value_ = perform(expected.call); });
    } else if (call.name() == "match" && is_operation(call.receiver(), "error") &&
               call.argument(0)) {
        recorder_.assert_that(
            fold(op::matches, {fold("str", {call.receiver()}), call.argument(0)}));
    } else if (const Term condition = condition_asserted_by(call)) {
        recorder_.assert_that(condition);
    } else if (is_logging(call)) {
        recorder_.log(call.arguments());
    } else {
        return nullptr;
    }
    return make_null();
}

Term Interpreter::call_unknown(const Call& call) {
    const Term first = call.argument(0);
    const bool is_decorator = has_form(call.callee, Form::call) ||
                              (has_form(call.callee, Form::name) && mark_of(call.callee));
    const bool decorates =
        is_decorator && call.arguments().size() == 1 && definition_of(first) != nullptr;
    if (decorates) {
        return decorate(first, call.callee);
    }
    if (call.name() == "getresponse" && recorder_.last_request()) {
        return recorder_.last_request();
    }

    if (Term record = make_record(call)) {
        return record;
    }
    if (!is_one_of(call.name(), {"wraps", "partial"})) {
        run_callbacks(call);
    }
    for (const Term& argument : call.arguments()) {
        const Term& value = value_passed_as(argument);
        if (is_collection(value)) {
            handed_over_.insert(value->identity);
        }
    }
    const Term request = request_made_by(call);
    Term result = recorder_.call(request ? request : call.as_term());
    if (callback_depth_ == 0) {
        record_waits(call, 1, recorder_);
    }
    return result;
}

// A function that is handed to unknown code may be called, and its assertions count.
void Interpreter::run_callbacks(const Call& call) {
    for (const Term& argument : call.arguments()) {
        const Term& value = value_passed_as(argument);
        if (side_.program.object_of(value, Object::function) != nullptr) {
            const Recorder::Block callback(recorder_);
            if (is_one_of(call.name(), {"Thread", "Timer"})) {
                // A failure in another thread does not fail the test.
                recorder_.bypass(Bypass::swallow, anything_raises(make_name("AssertionError")));
            }
            ++callback_depth_;
            call_function({value});
            --callback_depth_;
        }
    }
}

Term Interpreter::read_clock(const Call& call) {
    const std::string name = call.name();
    const bool is_clock =
        (call.full_name().starts_with("time.") && has_word(name, {"time", "monotonic", "perf"})) ||
        (call.full_name().starts_with("datetime.") && is_one_of(name, {"now", "utcnow"})) ||
        name == "default_timer";
    if (!is_clock) {
        return nullptr;
    }
    Term reading = clock_reading(recorder_.calls());
    return name.ends_with("_ns") ? fold("*", {reading, make_number(1e9)}) : reading;
}

Term Interpreter::subtract(const Term& left, const Term& right) {
    const Term difference = subtract_readings(left, right, recorder_.calls());
    // Two readings with nothing between them measure nothing, unless a loop comes back to one.
    return frame_->any_round_depth != 0
               ? difference
               : substitute(difference, fold(op::duration, {}), make_number(0));
}

}  // namespace specgate::inline assertions::reading::python
