// How the interpreter enters the functions that the tests define.
#include <algorithm>
#include <string>

#include "assertions/frameworks/arguments.h"
#include "assertions/interpreter/interpreter.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "support/lists.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr size_t deepest_call = 16;

// What a function gives, from each value that it returns and the condition that leads there.
Term merge_returns(const std::vector<std::pair<Term, Term>>& returns) {
    Term result = returns.back().second;
    for (auto earlier = returns.rbegin() + 1; earlier != returns.rend(); ++earlier) {
        result = fold(op::choice, {earlier->first, earlier->second, result});
    }
    return result;
}

// Removes the argument for a parameter from the call. Absent if none was passed.
Term take_argument(Call& call, const Code& parameter) {
    if (parameter.shape == Shape::declare && parameter.text == "keyword") {
        return option_of(call, plain_name(parameter.target().text));
    }
    Term value = call.keyword(parameter.target().text);
    std::erase_if(call.keywords,
                  [&](const Term& keyword) { return keyword->text == parameter.target().text; });
    if (!value && !call.positional.empty()) {
        value = call.positional.front();
        call.positional.erase(call.positional.begin());
    }
    return value;
}

}  // namespace

Interpreter::Interpreter(Program& program, Module& module, Recorder& recorder)
    : program_(program),
      module_(module),
      recorder_(recorder),
      journal_(program),
      start_(journal_.bookmark()),
      instance_(&program.new_scope(&module, nullptr)),
      scope_(module.scope) {}

Interpreter::~Interpreter() {
    if (start_) {
        journal_.rewind(*start_);
    }
}

Interpreter::Inner::Inner(Interpreter& interpreter, Scope* parent)
    : interpreter_(interpreter), outer_(interpreter.scope_) {
    if (parent != nullptr) {
        interpreter.scope_ = &interpreter.program_.new_scope(parent->module, parent);
    }
}

void Interpreter::enter_group(const Group& group) {
    test_scope_ = group.scope;
    scope_ = group.scope != nullptr ? group.scope : scope_;
}

Term Interpreter::run_test(const Term& function, const Terms& arguments) {
    if (!is_function(function)) {
        return recorder_.call(Call{function, arguments}.as_term());
    }
    const Object test = *program_.object_of(function);
    Call call = call_with(function, arguments);
    // Whatever a test calls its runner's handle, we know it by one name.
    const Code& handle = (*test.code)[0][arguments.size()];
    if (!handle.is_nothing() && language().passes_test_handle) {
        call.positional.push_back(
            make_name(is_listed(handle.target().text, "done cb callback next") ? "done" : "t"));
    }
    test_ = test.code;
    return test.is_variable ? call_function(call) : enter_function(test, call);
}

// A fixture's value is what it yields, or else what it returns.
Term Interpreter::run_fixture(const Term& function, const Terms& keywords) {
    Term yielded;
    const Term result = call_yielding(
        {function, {}, keywords}, [&](const Term& value) { yielded = yielded ? yielded : value; });
    return yielded ? yielded : result;
}

Term Interpreter::set_up_fixture(const Term& function, const Terms& keywords) {
    Term yielded;
    const Term result = call_yielding({function, {}, keywords}, [&](const Term& value) {
        yielded = value;
        is_suspended_ = true;
    });
    is_suspended_ = false;
    return yielded ? yielded : result;
}

Term Interpreter::invoke(const Term& function, const Terms& arguments) {
    const Object* object = is_function(function) ? program_.object_of(function) : nullptr;
    return object != nullptr ? enter_function(Object(*object), {function, arguments}) : function;
}

bool Interpreter::passes_on_error(const Term& function) const {
    if (!is_function(function)) {
        return true;
    }
    const Code& code = *program_.object_of(function)->code;
    const std::string error = plain_name(code[0][0].target().text);
    const bool is_response = is_listed(error, "res response");
    return code[1].holds(Shape::raise) || code[1].mentions("fail") || is_response ||
           (code[1].mentions(error) &&
            code[1].mentions("done reject cb callback next assert expect should t"));
}

Term Interpreter::call_function(const Call& call) {
    const Object* chosen = program_.object_of(call.callee);
    for (const Object* overload = chosen; overload != nullptr;
         overload = program_.object_of(overload->overloaded)) {
        if ((*overload->code)[0].parts.size() == call.positional.size() &&
            std::ranges::count(active_functions_, Closure(overload->code, overload->scope)) == 0) {
            chosen = overload;
            break;
        }
    }
    const Object function = *chosen;
    if (!function.is_variable) {
        Term result = call_helper(function, call);
        is_pending = (function.code->is_async && function.marks.empty()) ||
                     (is_pending && function.code->holds(Shape::give));
        return result;
    }
    if (!remembered_.contains(function.code)) {
        const Term value = enter_function(function, call);
        remembered_[function.code] = {value, recorder_.place.inputs};
    }
    return read(remembered_.at(function.code));
}

Term Interpreter::enter_function(const Object& function, const Call& call) {
    if (!function.marks.empty()) {
        return call_decorated(function, call);
    }
    const Code& code = *function.code;
    const Closure closure(&code, function.scope);
    const bool is_too_far = active_functions_.size() >= deepest_call || steps_ > most_steps;
    if (std::ranges::count(active_functions_, closure) > 0 || (is_too_far && &code != test_)) {
        has_reached_limit_ = has_reached_limit_ || is_too_far;
        opens_group_ = false;
        return recorder_.call(call.as_term());
    }
    if (program_.entered.insert(&code).second) {
        program_.entered_names.insert(code.text);
    }
    const Recorder::Block body(recorder_);
    const Recorder::Place caller = recorder_.place;
    const size_t statement_start = statement_start_;
    const bool is_method = language().methods_take_self && function.scope->is_shared;
    const Inner inner(*this, is_method ? function.scope->parent : function.scope);
    if (std::exchange(opens_group_, false)) {
        group_->scope = scope_;
        scope_->is_shared = true;
    }
    // The statements of a callback that is written in place are as much the test's own.
    const bool is_in_place = frame_.is_test && code.text.empty() &&
                             caller.statement.number <= code.line &&
                             code.last_line <= test_->last_line;
    const bool is_test = &code == test_ || is_in_place;
    Frame outer = std::exchange(frame_, {body.depth(), frame_.loop_depth, body.depth(), is_test});
    frame_.on_yield = std::exchange(next_on_yield_, nullptr);
    frame_.self = function.self ? function.self : call.argument(0);
    frame_.type = function.scope;
    active_functions_.push_back(closure);

    bind_parameters(function, call);
    run_body(code[1]);

    active_functions_.pop_back();
    const Frame frame = std::exchange(frame_, std::move(outer));
    recorder_.place = caller;
    statement_start_ = statement_start;
    return read({frame.yields.empty() ? merge_returns(frame.returns) : make_list(frame.yields),
                 frame.returned_inputs});
}

void Interpreter::run_body(const Code& body) {
    const Term last = run_statement(body);
    const bool reaches_end = !frame_.has_left || frame_.returns.empty();
    if (reaches_end && (body.shape != Shape::block || language().returns_last_value)) {
        give_back(last);
    } else if (reaches_end) {
        frame_.returns.emplace_back(make_boolean(true), make_null());
    }
}

void Interpreter::give_back(const Term& value) {
    frame_.returns.emplace_back(recorder_.path_from(frame_.depth), value);
    append(frame_.returned_inputs, bound(value).inputs);
}

void Interpreter::bind_parameters(const Object& function, Call call) {
    if (function.self) {
        call.positional.insert(call.positional.begin(), function.self);
    }
    if (!language().block_name.empty() && !call.positional.empty() &&
        is_function(call.positional.back())) {
        journal_.write(*scope_, language().block_name, {call.positional.back()});
    }
    if (const Term self = call.keyword("this")) {
        journal_.write(*scope_, "this", {self});
    }
    for (const Code& parameter : (*function.code)[0].parts) {
        bind_parameter(parameter, call);
    }
}

void Interpreter::bind_parameter(const Code& parameter, Call& call) {
    const Code& target = parameter.target();
    if (target.shape == Shape::operation) {
        declare(target[0], target.text == "**" ? call.keywords_as_map()
                                               : make_list(std::exchange(call.positional, {})));
        return;
    }
    Term value = take_argument(call, parameter);
    const bool takes_default =
        !value && parameter.shape == Shape::declare && !parameter[1].is_nothing();
    if (takes_default) {
        value = evaluate(parameter[1]);
    }
    // Kotlin's `it` is the outer one unless a lambda is given its own.
    if (!value && parameter.is_name("it")) {
        return;
    }
    declare(parameter, value ? value : make_name(target.text == "tb" ? "t" : target.text));
    const auto set = scope_->names.find(target.text);
    if (set != scope_->names.end() && !set->second.inputs.empty()) {
        set->second.inputs.back() = {
            Input::argument, takes_default ? file().line_of(parameter) : recorder_.place.line};
    }
}

}  // namespace specgate::inline assertions::reading
