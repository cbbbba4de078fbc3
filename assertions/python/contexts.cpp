// How the interpreter reads `with`: expected errors, suppressed ones, and the tests' own managers.
#include "assertions/model/folding.h"
#include "assertions/python/externals.h"
#include "assertions/python/interpreter.h"

namespace specgate::inline assertions::reading::python {
namespace {

constexpr size_t most_nested_items = 50;

}  // namespace

// Asserts that `run` raises, and gives the error.
Term Interpreter::run_expecting(const ExpectedError& expected, const std::function<void()>& run) {
    const Recorder::Place place = recorder_.place;
    const size_t first_call = recorder_.calls().size();
    last_value_ = nullptr;
    {
        const Recorder::Block block(recorder_);
        if (catches_failures(expected.types)) {
            recorder_.bypass(Bypass::swallow, anything_raises(expected.types));
        }
        run();
    }
    recorder_.place = place;
    const Term source = last_call_since(first_call);
    Term error = error_of(source);
    recorder_.assert_that(fold(op::raises, {source, expected.types}));
    if (expected.pattern && !has_form(expected.pattern, Form::null)) {
        recorder_.assert_that(fold(op::matches, {fold("str", {error}), expected.pattern}));
    }
    return error;
}

Interpreter::Flow Interpreter::run_with(const Node& statement, size_t index) {
    const Node& item = statement.at(0).at(index);
    if (item.kind.empty() || index > most_nested_items) {
        return run_block(statement["body"]);
    }
    move_to(module().first_line_of(item));
    Frame* frame = frame_;
    std::optional<Flow> flow;
    const Continuation run_rest = [&](const Term& value) {
        Frame* manager = std::exchange(frame_, frame);
        assign(alias_in(item), value);
        flow = run_with(statement, index + 1);
        frame_ = manager;
    };
    const Term manager = evaluate_manager(without_alias(item.at(0)), run_rest);
    if (flow) {
        return *flow;
    }
    const Call call = call_in(manager);
    if (const ExpectedError expected = error_expected_by(call); expected.types) {
        assign(alias_in(item), run_expecting(expected, [&] { run_rest(manager); }));
        return Flow::continues;
    }
    const Recorder::Block block(recorder_);
    if (call.name() == "suppress") {
        recorder_.bypass(Bypass::swallow, anything_raises(make_list(call.positional)));
    }
    const Binding* exit = find_attribute(manager, "__exit__");
    const Object* on_exit =
        exit == nullptr ? nullptr : side_.program.object_of(exit->value, Object::function);
    if (on_exit != nullptr && may_return_true(*on_exit->node)) {
        recorder_.bypass(Bypass::swallow, anything_raises(external_name("Exception")));
    }
    const bool is_own = find_attribute(manager, "__enter__") != nullptr;
    run_rest(is_own ? perform({attribute(manager, "__enter__")}) : manager);
    if (on_exit != nullptr) {
        perform({attribute(manager, "__exit__"), {make_null(), make_null(), make_null()}});
    }
    return flow.value_or(Flow::continues);
}

// A generator of the tests' own runs `block` where it yields.
Term Interpreter::evaluate_manager(const Node& node, const Continuation& block) {
    if (node.kind != "call") {
        return evaluate(node);
    }
    const Call call = prepare_call(node);
    const Object* function = side_.program.object_of(call.callee, Object::function);
    if (function != nullptr && function->node->holds("yield")) {
        next_on_yield_ = block;
    }
    Term manager = perform(call);
    next_on_yield_ = nullptr;
    return manager;
}

}  // namespace specgate::inline assertions::reading::python
