// How the interpreter reads `try`: what it expects to be raised, and what it swallows.
#include <utility>
#include <vector>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/errors.h"
#include "assertions/interpreter/interpreter.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

bool is_failure(const Code& statement) {
    if (statement.shape == Shape::raise) {
        return !has_word(statement[0][0].text, {"skip", "aborted", "ignore"});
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

std::vector<const Code*> lenient_handlers_of(const Code& attempt) {
    std::vector<const Code*> handlers;
    for (const Code& part : attempt.parts) {
        if (part.shape == Shape::handler && !ends_badly(part[2])) {
            handlers.push_back(&part);
        }
    }
    return handlers;
}

}  // namespace

Term Interpreter::caught_by(const Code& handler, const Term& source) {
    Term caught = handler[0].parts.empty() ? raises(source, nullptr) : make_boolean(false);
    for (const Code& type : handler[0].parts) {
        caught = fold("or", {caught, raises(source, evaluate(type))});
    }
    return caught;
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
    const std::vector<const Code*> handlers = lenient_handlers_of(code);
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
        caught = fold("or", {caught, caught_by(*handler, source)});
    }
    const auto run_without_error = [&] {
        run_parts(code, Shape::sequence);
        return expects_error ? run_statement(last) : value;
    };
    const auto run_handlers = [&] {
        for (const Code* handler : handlers) {
            const Inner inner(*this);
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

}  // namespace specgate::inline assertions::reading
