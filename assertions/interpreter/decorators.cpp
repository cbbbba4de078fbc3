// How the interpreter reads decorators. They are kept as marks, and wrap a function when it is
// called.
#include <algorithm>

#include "assertions/frameworks/marks.h"
#include "assertions/interpreter/interpreter.h"

namespace specgate::inline assertions::reading {

Term Interpreter::evaluate_decorated(const Code& code) {
    const Recorder::Place place = recorder_.place;
    Term definition = evaluate(code[0]);
    for (size_t index = code.parts.size() - 1; index > 0 && !scope_->module->is_opaque; --index) {
        move_to(file().lines(code[index].line, code[index].last_line));
        definition = decorate(definition, evaluate(code[index]));
    }
    recorder_.place = place;
    return definition;
}

Term Interpreter::decorate(const Term& definition, const Term& decorator) {
    const Object* object = program_.object_of(definition);
    if (object == nullptr) {
        return definition;
    }
    Object decorated = *object;
    std::vector<Mark>& marks =
        object->kind == Object::type ? object->scope->group->marks : decorated.marks;
    marks.insert(marks.begin(), {decorator, recorder_.place.line});
    return program_.define(definition, decorated);
}

// What the tests' own decorators make of a function. Any other is taken to leave it as it is.
Term Interpreter::wrap(const Term& function, Object plain) {
    std::vector<Mark> marks = std::exchange(plain.marks, {});
    std::ranges::reverse(marks);
    plain.self = nullptr;
    Term wrapped = program_.define(function, plain);
    for (const Mark& mark : marks) {
        if (is_function(mark.call)) {
            recorder_.place.statement = plain.code == test_ ? mark.line : recorder_.place.statement;
            const Term wrapper = call_function({mark.call, {wrapped}});
            wrapped = is_function(wrapper) ? wrapper : wrapped;
        }
    }
    return wrapped;
}

Term Interpreter::call_decorated(const Object& function, Call call) {
    const Recorder::Block attempts(recorder_);
    const size_t first_call = recorder_.calls().size();
    const SourceLine caller = recorder_.place.line;
    const auto retry = std::ranges::find_if(function.marks, is_retry_decorator, &Mark::call);
    if (retry != function.marks.end()) {
        recorder_.place.line = retry->line;
        recorder_.bypass(Bypass::retry, retry_condition(attempts_allowed_by(retry->call)));
    }
    // A decorator may decorate its own wrapper, so this counts as one more level of calls.
    active_functions_.emplace_back();
    Continuation on_yield = std::exchange(next_on_yield_, nullptr);
    call.callee = wrap(call.callee, function);
    if (function.self) {
        call.positional.insert(call.positional.begin(), function.self);
    }
    next_on_yield_ = std::move(on_yield);
    Term result = call_function(call);
    active_functions_.pop_back();
    if (retry != function.marks.end()) {
        recorder_.mark_retried(first_call, attempts_allowed_by(retry->call));
    }
    recorder_.place.line = caller;
    return result;
}

}  // namespace specgate::inline assertions::reading
