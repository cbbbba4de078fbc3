// How the interpreter reads `try`: what it expects to be raised, and what it swallows.
#include <algorithm>

#include "assertions/model/folding.h"
#include "assertions/python/externals.h"
#include "assertions/python/interpreter.h"
#include "assertions/python/iteration.h"

namespace specgate::inline assertions::reading::python {
namespace {

bool is_handler(const Node& clause) {
    return clause.kind == "except_clause" || clause.kind == "except_group_clause";
}

const Node& block_of(const Node& clause) {
    return clause.at(clause.children.size() - 1);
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
    for (const Term& call : recorder_.calls_since(first)) {
        last = is_request(last) && !is_request(call) ? last : call;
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

// Adds a bypass for each handler that lets the test go on. Tells if one catches failures.
bool Interpreter::open_handlers(const Node& statement) {
    bool swallows_failure = false;
    for (const Node& clause : statement.children) {
        if (is_handler(clause) && !ends_badly(block_of(clause))) {
            move_to(module().first_line_of(clause));
            const Term types = caught_types(clause);
            swallows_failure = swallows_failure || catches_failures(types);
            recorder_.bypass(Bypass::swallow, anything_raises(types));
        } else if (clause.kind == "finally_clause" && clause.holds("return_statement")) {
            move_to(module().first_line_of(clause));
            recorder_.bypass(Bypass::swallow, anything_raises(external_name("BaseException")));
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
                is_request(source) &&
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

}  // namespace specgate::inline assertions::reading::python
