// How the interpreter enters the functions that the tests define.
#include <algorithm>

#include "assertions/model/flow.h"
#include "assertions/model/folding.h"
#include "assertions/python/interpreter.h"

namespace specgate::inline assertions::reading::python {
namespace {

constexpr size_t deepest_call = 12;
constexpr int most_wrappers = 64;

// Removes the argument for a parameter from the call. Absent if none was passed.
Term take_argument(Call& call, std::string_view name) {
    Term value = call.keyword(name);
    std::erase_if(call.keywords, [&](const Term& keyword) { return keyword->text == name; });
    if (!value && !call.positional.empty()) {
        value = call.positional.front();
        call.positional.erase(call.positional.begin());
    }
    return value;
}

}  // namespace

Term Interpreter::call_test(const Call& call, const Node& definition) {
    test_ = &definition;
    return call_function(call);
}

Term Interpreter::call_function(const Call& call) {
    Object function = *side_.program.object_of(call.callee, Object::function);
    if (function.decorators.empty()) {
        return enter_function(function, call);
    }
    // Peel off the outermost decorator, and let it wrap the rest.
    const Decorator decorator = function.decorators.front();
    function.decorators.erase(function.decorators.begin());
    const std::optional<Mark> mark = mark_of(decorator.value);
    if (mark && mark->type == Bypass::retry) {
        return call_retried(
            {side_.program.define(call.callee, function), call.positional, call.keywords}, *mark,
            decorator.line);
    }
    Call inner = call;
    if (function.self) {
        inner.positional.insert(inner.positional.begin(), std::exchange(function.self, nullptr));
    }
    inner.callee = side_.program.define(call.callee, function);
    if (side_.program.object_of(decorator.value, Object::function) != nullptr) {
        if (function.node == test_) {
            recorder_.place.statement = decorator.line;
        }
        const Continuation block = std::exchange(next_on_yield_, nullptr);
        const Term wrapper = call_function({decorator.value, {inner.callee}});
        next_on_yield_ = block;
        if (side_.program.object_of(wrapper, Object::function) != nullptr &&
            wrappers_ < most_wrappers) {
            inner.callee = wrapper;
        }
    }
    ++wrappers_;
    Term result = call_function(inner);
    --wrappers_;
    return result;
}

Term Interpreter::call_retried(const Call& call, const Mark& mark, const SourceLine& line) {
    const Recorder::Block attempts(recorder_);
    const size_t first = recorder_.calls().size();
    const SourceLine caller = std::exchange(recorder_.place.line, line);
    recorder_.bypass(Bypass::retry, mark.when);
    Term result = call_function(call);
    recorder_.mark_retried(first, mark.attempts);
    recorder_.place.line = caller;
    return result;
}

Term Interpreter::enter_function(const Object& function, const Call& call) {
    const Node& node = *function.node;
    const bool is_too_far = active_functions_.size() >= deepest_call || steps_ > most_steps;
    // A decorator's wrapper may be active twice, around two different functions.
    if (std::ranges::count(active_functions_, &node) >
            (function.scope->parent != nullptr ? 1 : 0) ||
        (is_too_far && &node != test_)) {
        has_reached_limit_ = has_reached_limit_ || is_too_far;
        return recorder_.call(call.as_term());
    }
    const Recorder::Block body(recorder_);
    const Recorder::Place caller = recorder_.place;
    Frame frame{.scope = &side_.program.new_scope(function.scope->module, function.scope),
                .function = &node,
                .self = function.self ? function.self : call.argument(0),
                .depth = body.depth(),
                .on_yield = std::exchange(next_on_yield_, nullptr)};
    Frame* outer = std::exchange(frame_, &frame);
    active_functions_.push_back(&node);

    bind_parameters(function, call);
    if (node.kind == "lambda") {
        frame.returns.emplace_back(make_boolean(true), evaluate(node["body"]));
    } else if (run_block(node["body"]) == Flow::continues && !node.holds("yield")) {
        frame.returns.emplace_back(make_boolean(true), make_null());
    }

    active_functions_.pop_back();
    frame_ = outer;
    recorder_.place = caller;
    return read({frame.returns.empty() ? make_null() : merge_returns(frame.returns),
                 frame.returned_inputs});
}

void Interpreter::bind_parameters(const Object& function, Call call) {
    if (function.self) {
        call.positional.insert(call.positional.begin(), function.self);
    }
    const Recorder::Place caller = recorder_.place;
    for (const Node& parameter : (*function.node)["parameters"].children) {
        const Node& target = parameter.kind == "typed_parameter" ? parameter.at(0) : parameter;
        const std::string name(name_of_parameter(parameter));
        Binding binding{nullptr, caller.inputs};
        SourceLine line = caller.line;
        if (name.empty()) {
            continue;
        }
        if (target.kind == "list_splat_pattern") {
            binding.value = make_list(std::exchange(call.positional, {}));
        } else if (target.kind == "dictionary_splat_pattern") {
            binding.value = call.keywords_as_map();
        } else {
            binding.value = take_argument(call, name);
        }
        if (!binding.value && parameter.find("value") != nullptr) {
            binding.value = evaluate(parameter["value"]);
            binding.inputs = recorder_.place.inputs;
            line = module().line_of(parameter);
        }
        binding.value = binding.value ? binding.value : make_name(name);
        if (line.number != 0) {
            binding.inputs.push_back({Input::argument, line});
        }
        scope().names[name] = binding;
    }
}

}  // namespace specgate::inline assertions::reading::python
