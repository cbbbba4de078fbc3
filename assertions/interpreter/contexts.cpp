// How the interpreter reads `with`: expected errors, suppressed ones, and the tests' own managers.
#include <utility>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/errors.h"
#include "assertions/interpreter/interpreter.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

bool may_return_true(const Code& function) {
    const auto gives_value = [](const Code& part) {
        return part.shape == Shape::give && !part[0].is_nothing() &&
               !is_listed(part[0].text, "false None");
    };
    return function.find_part(gives_value) != nullptr;
}

}  // namespace

Term Interpreter::call_yielding(const Call& call, const Continuation& on_yield) {
    Frame frame = frame_;
    Scope* scope = scope_;
    next_on_yield_ = [&](const Term& value) {
        std::swap(frame_, frame);
        std::swap(scope_, scope);
        on_yield(value);
        std::swap(scope_, scope);
        std::swap(frame_, frame);
    };
    Term result = call_function(call);
    next_on_yield_ = nullptr;
    frame_ = std::move(frame);
    return result;
}

Term Interpreter::run_with(const Code& code) {
    Term result;
    const Continuation run_body = [&](const Term& value) {
        declare(code[1], value);
        result = run_statement(code[2]);
    };
    Term manager;
    if (code[0].shape == Shape::call) {
        Call call{evaluate_callee(code[0][0])};
        add_arguments(call, code[0]);
        manager = is_function(call.callee) ? call_yielding(call, run_body) : perform(call);
    } else {
        manager = evaluate(code[0]);
    }
    if (!result && is_expected_error(manager)) {
        const bool had_left = frame_.has_left;
        declare(code[1], assert_raised(
                             manager, [&] { return run_statement(code[2]); }, recorder_));
        frame_.has_left = had_left;
    } else if (!result) {
        run_managed(manager, run_body);
    }
    return result ? result : make_null();
}

void Interpreter::run_managed(const Term& manager, const Continuation& run_body) {
    const Recorder::Block block(recorder_);
    const Term enter = own_member(manager, language().special_methods.enter);
    const Term exit = own_member(manager, language().special_methods.exit);
    if (const Call call = call_in(manager); verb_of(call) == "suppress") {
        recorder_.bypass(Bypass::swallow, anything_raises(make_list(call.positional)));
    } else if (is_function(exit) && may_return_true(*program_.object_of(exit)->code)) {
        recorder_.bypass(Bypass::swallow, anything_raises(nullptr));
    }
    run_body(is_function(enter) ? call_function({enter}) : manager);
    if (is_function(exit)) {
        call_function({exit, {make_null(), make_null(), make_null()}});
    }
}

}  // namespace specgate::inline assertions::reading
