// How the interpreter steps through a block, and what it makes of simple statements.
#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "assertions/python/interpreter.h"

namespace specgate::inline assertions::reading::python {

// What follows an exit is read too, so that a finding can tell why it no longer runs.
Interpreter::Flow Interpreter::run_block(const Node& block) {
    std::optional<Bindings> at_exit;
    for (const Node& statement : block.children) {
        if (run_statement(statement) == Flow::exits && !at_exit) {
            at_exit = scope().names;
        }
    }
    if (!at_exit) {
        return Flow::continues;
    }
    scope().names = *at_exit;
    return Flow::exits;
}

void Interpreter::move_to(const SourceLine& line) {
    recorder_.place.line = line;
    recorder_.place.inputs.clear();
    if (frame_->function == test_) {
        recorder_.place.statement = line;
    }
}

Interpreter::Flow Interpreter::run_statement(const Node& statement) {
    const std::string_view kind = statement.kind;
    if (is_one_of(kind, {"function_definition", "class_definition", "decorated_definition"})) {
        run_definition(statement);
        return Flow::continues;
    }
    if (statement.find("body") == nullptr && kind != "if_statement") {
        move_to(module().line_of(statement));
        return run_simple_statement(statement);
    }
    move_to(module().first_line_of(statement));
    if (kind == "if_statement") {
        return run_if(statement, 0);
    }
    if (kind == "match_statement") {
        return run_match(statement["body"], evaluate(statement["subject"]), 0);
    }
    if (kind == "try_statement") {
        return run_try(statement);
    }
    return kind == "with_statement" ? run_with(statement, 0) : run_loop(statement);
}

Interpreter::Flow Interpreter::run_simple_statement(const Node& statement) {
    const std::string_view kind = statement.kind;
    if (kind == "assert_statement") {
        run_assert(statement);
    } else if (kind == "raise_statement") {
        run_raise(statement);
    } else if (kind == "return_statement") {
        run_return(statement);
    } else if (kind == "break_statement" || kind == "continue_statement") {
        recorder_.leave(kind == "break_statement" ? frame_->loop_depth : frame_->round_depth);

    } else if (kind == "import_statement" || kind == "import_from_statement") {
        run_import(statement);
    } else if (kind == "nonlocal_statement") {
        for (const Node& name : statement.children) {
            scope().outer_names.emplace(name.text);
        }
    } else if (kind == "delete_statement" && frame_->function == nullptr) {
        scope().names.erase(std::string(statement.at(0).text));
    } else if (kind == "delete_statement") {
        last_value_ = evaluate(statement.at(0));
        change_in_place(statement.at(0)["value"], "remove");
    } else if (kind == "print_statement") {
        recorder_.log({evaluate(statement)});
    } else if (statement.at(0).kind == "call") {
        run_call(statement.at(0));
    } else {
        for (const Node& expression : statement.children) {
            last_value_ = evaluate(expression);
        }
    }
    const bool exits = kind == "return_statement" || is_failure(statement);
    return exits || kind == "raise_statement" ? Flow::exits : Flow::continues;
}

// A coroutine that nothing awaits never runs.
void Interpreter::run_call(const Node& node) {
    if (append_to_list(node)) {
        return;
    }
    const Call call = prepare_call(node);
    const Object* function = side_.program.object_of(call.callee, Object::function);
    const bool is_coroutine = function != nullptr && function->decorators.empty() &&
                              function->node->text.starts_with("async ");
    if (!is_coroutine) {
        last_value_ = perform(call);
    }
}

void Interpreter::run_assert(const Node& statement) {
    if (is_failure(statement)) {
        recorder_.fail();
    } else {
        recorder_.assert_that(evaluate(statement.at(0)));
    }
}

void Interpreter::run_raise(const Node& statement) {
    const Node& error = statement.at(0);
    const std::string_view type = (error.kind == "call" ? error["function"] : error).text;
    if (has_word(type, {"skip", "skipped"})) {
        recorder_.stop(Bypass::skip, make_boolean(true));
        return;
    }
    // Any error fails a test, but a stub that raises one is playing its part.
    const bool is_check = callback_depth_ == 0 && frame_->function != nullptr &&
                          !truth_of(recorder_.path_from(frame_->depth - 1)).has_value();
    if (is_failure(statement) || (is_check && error.kind == "call")) {
        recorder_.fail();
    }
}

void Interpreter::run_return(const Node& statement) {
    const Term value = statement.children.empty() ? make_null() : evaluate(statement.at(0));
    if (!recorder_.is_reachable()) {
        return;
    }
    frame_->returns.emplace_back(recorder_.path_from(frame_->depth), value);
    std::vector<Input>& inputs = frame_->returned_inputs;
    inputs.insert(inputs.end(), recorder_.place.inputs.begin(), recorder_.place.inputs.end());
    inputs.push_back({value->literal ? Input::constant : Input::measurement, recorder_.place.line});
    recorder_.leave(frame_->depth);
}

}  // namespace specgate::inline assertions::reading::python
