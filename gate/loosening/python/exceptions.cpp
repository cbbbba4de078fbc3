// How the interpreter reads `try` and `with`: what they expect to be raised, and what they swallow.
#include <algorithm>

#include "gate/loosening/folding.h"
#include "gate/loosening/implication.h"
#include "gate/loosening/python/interpreter.h"
#include "gate/loosening/python/library.h"
#include "gate/loosening/words.h"

namespace specgate::python {
namespace {

constexpr size_t most_nested_items = 50;

bool is_handler(const Node& clause) {
    return clause.kind == "except_clause" || clause.kind == "except_group_clause";
}

const Node& block_of(const Node& clause) {
    return clause.at(clause.children.size() - 1);
}

// `x` and `y` in `x as y`.
const Node& without_alias(const Node& node) {
    return node.kind == "as_pattern" ? node.at(0) : node;
}

const Node& alias_in(const Node& parent) {
    return parent.at(0).kind == "as_pattern" ? parent.at(0)["alias"] : parent["alias"];
}

Term anything_raises(const Term& types) {
    return fold(op::raises, {make_name("anything"), types});
}

bool catches_failures(const Term& types) {
    return std::ranges::any_of(elements_of(types).value_or(Terms{types}), [](const Term& type) {
        return is_subtype(external_name("AssertionError"), type);
    });
}

const Node* find_clause(const Node& statement, std::string_view kind) {
    const auto found = std::ranges::find(statement.children, kind, &Node::kind);
    return found == statement.children.end() ? nullptr : &*found;
}

}  // namespace

Term Interpreter::caught_types(const Node& handler) {
    const bool is_bare = handler.children.size() == 1;
    return is_bare ? external_name("BaseException") : evaluate(without_alias(handler.at(0)));
}

// What a block is taken to raise from: its last request, or else its last call.
Term Interpreter::last_call_since(size_t first) const {
    Term last = last_value_ ? last_value_ : make_name("anything");
    for (const Term& call : std::span(recorder_.calls()).subspan(first)) {
        last = has_form(last, Form::request) && !has_form(call, Form::request) ? last : call;
    }
    return last;
}

Interpreter::Flow Interpreter::run_try(const Node& statement) {
    const Node& body = statement["body"];
    const size_t first_call = recorder_.calls().size();
    // In `try: call(); fail()`, the failure is as good as the `else` clause.
    const Node& last = block_of(body);
    const bool expects_error =
        is_failure(last) && std::ranges::any_of(statement.children, is_handler);
    Flow flow = Flow::continues;
    last_value_ = nullptr;
    {
        const Recorder::Block block(recorder_);
        const bool swallows_failure = open_handlers(statement);
        for (const Node& inner : body.children) {
            const bool is_put_off = expects_error && &inner == &last && !swallows_failure;
            if (!is_put_off && run_statement(inner) == Flow::exits) {
                flow = Flow::exits;
            }
        }
    }
    const Node* otherwise = find_clause(statement, "else_clause");
    const auto run_without_error = [&] {
        if (expects_error) {
            return run_statement(last);
        }
        return otherwise != nullptr && flow == Flow::continues ? run_block((*otherwise)["body"])
                                                               : flow;
    };
    flow = run_handlers(statement, last_call_since(first_call), run_without_error);
    if (const Node* finally = find_clause(statement, "finally_clause")) {
        flow = run_block(block_of(*finally)) == Flow::exits ? Flow::exits : flow;
    }
    return flow;
}

// Adds an escape for each handler that lets the test go on. Tells if one catches failures.
bool Interpreter::open_handlers(const Node& statement) {
    bool swallows_failure = false;
    for (const Node& clause : statement.children) {
        if (is_handler(clause) && !ends_badly(block_of(clause))) {
            move_to(module().first_line_of(clause));
            const Term types = caught_types(clause);
            swallows_failure = swallows_failure || catches_failures(types);
            recorder_.escape(Escape::swallow, anything_raises(types));
        }
    }
    return swallows_failure;
}

Interpreter::Flow Interpreter::run_handlers(const Node& statement, const Term& source,
                                            const std::function<Flow()>& run_without_error) {
    // A handler that fails the test only does what the error would have done.
    std::vector<const Node*> handlers;
    Terms types;
    for (const Node& clause : statement.children) {
        if (is_handler(clause) && !ends_badly(block_of(clause))) {
            handlers.push_back(&clause);
            const Term caught = caught_types(clause);
            const Terms listed = elements_of(caught).value_or(Terms{caught});
            types.insert(types.end(), listed.begin(), listed.end());
        }
    }
    if (handlers.empty()) {
        return run_without_error();
    }
    const auto run_with_error = [&] {
        Flow flow = Flow::exits;
        for (const Node* handler : handlers) {
            // urllib raises its error responses.
            const bool is_response =
                has_form(source, Form::request) &&
                call_in(caught_types(*handler)).full_name().starts_with("urllib.error.HTTP");
            assign(alias_in(*handler), is_response ? source : error_of(source));
            flow = run_block(block_of(*handler)) == Flow::exits ? flow : Flow::continues;
        }
        return flow;
    };
    move_to(module().first_line_of(*handlers[0]));
    const Term raises = fold(op::raises, {source, make_list(types)});
    return run_branches(fold("not", {raises}), run_without_error, run_with_error);
}

// Asserts that `run` raises, and gives the error.
Term Interpreter::run_expecting(const ExpectedError& expected, const std::function<void()>& run) {
    const Recorder::Place place = recorder_.place;
    const size_t first_call = recorder_.calls().size();
    last_value_ = nullptr;
    {
        const Recorder::Block block(recorder_);
        if (catches_failures(expected.types)) {
            recorder_.escape(Escape::swallow, anything_raises(expected.types));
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
        recorder_.escape(Escape::swallow, anything_raises(make_list(call.positional)));
    }
    const Binding* exit = find_attribute(manager, "__exit__");
    const Object* on_exit =
        exit == nullptr ? nullptr : side_.program.object_of(exit->value, Object::function);
    if (on_exit != nullptr && may_return_true(*on_exit->node)) {
        recorder_.escape(Escape::swallow, anything_raises(external_name("Exception")));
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

}  // namespace specgate::python
