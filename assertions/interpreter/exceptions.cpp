// How the interpreter reads `try` and `with`: what they expect to be raised, what they swallow, and
// the context managers that the tests define.

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/imports.h"
#include "assertions/interpreter/interpreter.h"
#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

bool is_failure(const Code& statement) {
    if (statement.shape == Shape::raise) {
        return !has_word(statement[0][0].text, "skip aborted ignore");
    }
    if (statement.shape == Shape::give) {
        return is_failure(statement[0]);
    }
    if (statement.shape == Shape::branch) {
        return is_failure(statement[1].last_statement()) &&
               is_failure(statement[2].last_statement());
    }
    const bool reports_error = statement.shape == Shape::call && statement.parts.size() > 1 &&
                               statement[0].mentions("done reject");
    return reports_error ||
           (statement.shape < Shape::block && statement.mentions("fail flunk raise addfailure"));
}

// A handler that fails the test only does what the error would have done.
bool ends_badly(const Code& body) {
    const Code& last = body.last_statement();
    const bool may_leave_first = (body.holds(Shape::give) && last.shape != Shape::give) ||
                                 body.holds(Shape::next) || body.holds(Shape::stop) ||
                                 body.mentions("retry");
    return is_failure(last) && !may_leave_first;
}

bool may_return_true(const Code& function) {
    const auto gives_value = [](const Code& part) {
        return part.shape == Shape::give && !part[0].is_nothing() &&
               !is_listed(part[0].text, "false None");
    };
    return function.find_part(gives_value) != nullptr;
}

// When code fails that does nothing but import packages and set flags. Absent for any other code.
Term import_failure_of(const Code& code) {
    if (code.shape == Shape::block || code.shape == Shape::sequence) {
        const Terms failures = transformed(code.parts, import_failure_of);
        return std::ranges::count(failures, nullptr) == 0 ? fold_all("or", failures) : nullptr;
    }
    if (code.shape != Shape::declare) {
        return nullptr;
    }
    const Code& value = code[1];
    if (value.shape == Shape::package) {
        return cannot_import(
            make_text(value[0].is_nothing() ? value.text : value.text + "." + value[0].text));
    }
    return is_listed(value.text, "true false") ? make_boolean(false) : nullptr;
}

}  // namespace

Term Interpreter::caught_by(const Code& handler, const Term& source) {
    const auto is_raised = [&](const Code& type) { return raises(source, evaluate(type)); };
    const Codes& types = handler[0].parts;
    return types.empty() ? raises(source, nullptr) : fold_all("or", transformed(types, is_raised));
}

// Runs the body of a `try`, whose failures the handlers may swallow.
Term Interpreter::run_guarded(const Code& attempt, const std::vector<const Code*>& handlers) {
    const Recorder::Block block(recorder_);
    for (const Code* handler : handlers) {
        move_to(file().lines(handler->line, handler->line));
        const Bypass::Type type = (*handler)[2].mentions("retry") ? Bypass::retry : Bypass::swallow;
        recorder_.bypass(type, caught_by(*handler, make_name("anything")));
    }
    // To return from `finally` drops whatever was raised.
    if (const Code& last = attempt.parts.back();
        last.shape == Shape::clean_up && last.holds(Shape::give)) {
        move_to(file().lines(last.line, last.line));
        recorder_.bypass(Bypass::swallow, anything_raises(nullptr));
    }
    return run_statement(attempt[0]);
}

// Those that follow the body of a `try`.
void Interpreter::run_parts(const Code& code, Shape shape) {
    for (size_t index = 1; index < code.parts.size(); ++index) {
        if (code[index].shape == shape) {
            run_statement(shape == Shape::clean_up ? code[index][0] : code[index]);
        }
    }
}

Term Interpreter::run_attempt(const Code& code) {
    const auto is_lenient = [](const Code& part) {
        return part.shape == Shape::handler && !ends_badly(part[2]);
    };
    const std::vector<const Code*> handlers = pointers_to(code.parts, is_lenient);
    // In `try { call(); fail(); }`, the failure is what runs if nothing was raised.
    const Code& last = code[0].last_statement();
    const bool expects_error = !handlers.empty() && last.shape != Shape::branch && is_failure(last);
    const size_t first_call = recorder_.calls().size();
    const Code* outer = std::exchange(put_off_, expects_error ? &last : nullptr);
    Term value = run_guarded(code, handlers);
    put_off_ = outer;

    const Term source = error_source(first_call, value, recorder_);
    Term caught = make_boolean(false);
    for (const Code* handler : handlers) {
        move_to(file().lines(handler->line, handler->line));
        const bool misses_package = (*handler)[0].mentions("importerror modulenotfounderror");
        const Term failure = misses_package ? import_failure_of(code[0]) : nullptr;
        caught = fold("or", {caught, failure ? failure : caught_by(*handler, source)});
    }
    const auto run_without_error = [&] {
        run_parts(code, Shape::sequence);
        return expects_error ? run_statement(last) : value;
    };
    const auto run_handlers = [&] {
        for (const Code* handler : handlers) {
            const Inner inner(*this, parent_of_block());
            // urllib raises its error responses.
            const bool is_response = is_request(source) && (*handler)[0][0].text == "HTTPError";
            declare((*handler)[1], is_response ? source : thrown_by(source));
            run_statement((*handler)[2]);
        }
        return make_null();
    };
    frame_.has_left = frame_.has_left && handlers.empty();
    run_branches(fold("not", {caught}), run_without_error, run_handlers);
    run_parts(code, Shape::clean_up);
    return value;
}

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
        const Step run = [&] { return run_statement(code[2]); };
        declare(code[1], assert_raised(manager, run, recorder_));
        frame_.has_left = had_left;
    } else if (!result) {
        run_managed(manager, run_body);
    }
    return result ? result : make_null();
}

void Interpreter::run_managed(const Term& manager, const Continuation& run_body) {
    const Recorder::Block block(recorder_);
    const Term enter = own_member(manager, language().enter_name);
    const Term exit = own_member(manager, language().exit_name);
    if (const Call call = call_in(manager); call.verb == "suppress") {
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
