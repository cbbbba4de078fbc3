// How the interpreter takes both sides of a branch, and joins their variables afterwards.
#include "assertions/model/flow.h"
#include "assertions/model/folding.h"
#include "assertions/python/interpreter.h"
#include "assertions/python/operators.h"

namespace specgate::inline assertions::reading::python {
namespace {

constexpr size_t most_clauses = 200;

}  // namespace

// Clause 0 is the `if` itself; its `elif` and `else` clauses follow the condition and the block.
Interpreter::Flow Interpreter::run_if(const Node& statement, size_t clause) {
    const Node& node = clause == 0 ? statement : statement.at(clause + 1);
    if (node.kind == "else_clause") {
        return run_block(node["body"]);
    }
    if (node.kind.empty() || is_main_guard(node) || clause > most_clauses) {
        has_reached_limit_ = has_reached_limit_ || clause > most_clauses;
        return Flow::continues;
    }
    move_to(module().first_line_of(node));
    return run_branches(
        evaluate(node["condition"]), [&] { return run_block(node["consequence"]); },
        [&] { return run_if(statement, clause + 1); });
}

Interpreter::Flow Interpreter::run_match(const Node& cases, const Term& subject, size_t clause) {
    const Node& node = cases.at(clause);
    if (node.kind.empty() || clause > most_clauses) {
        has_reached_limit_ = has_reached_limit_ || clause > most_clauses;
        return Flow::continues;
    }
    move_to(module().first_line_of(node));
    const Node& pattern = node.at(0);
    const Term matches =
        pattern.text == "_" ? make_boolean(true) : compare("==", subject, evaluate(pattern.at(0)));
    const Node* guard = node.find("guard");
    return run_branches(
        guard == nullptr ? matches : fold("and", {matches, evaluate(guard->at(0))}),
        [&] { return run_block(node["consequence"]); },
        [&] { return run_match(cases, subject, clause + 1); });
}

Interpreter::Flow Interpreter::run_branches(const Term& condition,
                                            const std::function<Flow()>& taken,
                                            const std::function<Flow()>& other) {
    const Term decision = decided(condition);
    const Recorder::Place place = recorder_.place;
    const auto run_under = [&](const Term& guard, const std::function<Flow()>& run) {
        const Recorder::Block block(recorder_);
        recorder_.place = place;
        recorder_.guard(guard);
        return run();
    };
    Bindings before = scope().names;
    const Flow taken_flow = run_under(decision, taken);
    const Bindings after_taken = std::exchange(scope().names, std::move(before));
    const Flow other_flow = run_under(fold("not", {decision}), other);

    if (const std::optional<bool> truth = truth_of(decision)) {
        merge(decision, after_taken);
        return *truth ? taken_flow : other_flow;
    }
    if (taken_flow == other_flow) {
        merge(decision, after_taken);
        return taken_flow;
    }
    merge(make_boolean(taken_flow == Flow::continues), after_taken);
    return Flow::continues;
}

// The scope holds the variables as the other branch left them.
void Interpreter::merge(const Term& condition, const Bindings& taken) {
    const std::optional<bool> truth = truth_of(condition);
    if (truth == false && frame_->function != nullptr) {
        return;
    }
    for (const auto& [name, binding] : taken) {
        const auto [entry, is_new] = scope().names.emplace(name, binding);
        Binding& other = entry->second;
        if (is_new || other.value == binding.value || truth == false) {
            continue;
        }
        // Of two imports or definitions for different platforms, either one will do.
        if (truth == true || (binding.value->handle != 0 && other.value->handle != 0)) {
            other = binding;
            continue;
        }
        other.value = fold(op::choice, {condition, binding.value, other.value});
        other.inputs = binding.inputs.size() > other.inputs.size() ? binding.inputs : other.inputs;
    }
}

}  // namespace specgate::inline assertions::reading::python
