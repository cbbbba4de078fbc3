// Walks through Python code without running it, and tells a Recorder what it meets.
//
// Variables hold terms, helpers are entered, both sides of a branch are taken, and a loop over
// known rows is unrolled. Each group of methods below is in the file that its comment names.
#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "assertions/model/recorder.h"
#include "assertions/python/idioms.h"
#include "assertions/python/marks.h"
#include "assertions/python/matchers.h"
#include "assertions/python/program.h"
#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading::python {

class Interpreter {
public:
    Interpreter(const Side& side, Recorder& recorder) : side_(side), recorder_(recorder) {}

    // names.cpp
    void run_module(Module& module);
    Term global(Module& module, std::string_view name);  // Absent if it has no such name.
    const Binding* find_attribute(const Term& object, std::string_view name);
    Term attribute(const Term& object, std::string_view name);

    // functions.cpp
    Term call_function(const Call& call);
    Term call_test(const Call& call, const Node& definition);
    bool has_reached_limit() const { return has_reached_limit_; }

    // calls.cpp
    Term perform(const Call& call);

private:
    enum class Flow { continues, exits };

    using Continuation = std::function<void(const Term&)>;

    struct Frame {
        Scope* scope = nullptr;
        const Node* function = nullptr;
        Term self;
        bool is_class_body = false;
        size_t depth = 0;  // Of the recorder's blocks that `return`, `break` and `continue` leave.
        size_t loop_depth = 0;
        size_t round_depth = 0;
        size_t any_round_depth = 0;  // Of the innermost loop that is not unrolled; else 0.
        std::vector<std::pair<Term, Term>> returns;  // Each with the condition that leads to it.
        std::vector<Input> returned_inputs;
        Continuation on_yield;  // The block of a `with` statement, for a context manager.
    };

    // names.cpp
    Term find_global(Module& module, std::string_view name, std::set<const Module*>& searched);
    Term look_up(std::string_view name);
    Term read(const Binding& binding);
    Term resolve_import(const Object& import);
    Term import_module(const std::string& name, Module& importer);
    Term module_attribute(const Object& module, std::string_view name);
    void run_import(const Node& statement);

    // assignments.cpp
    void bind(std::string_view name, const Term& value);
    void assign(const Node& target, const Term& value);
    void assign_attribute(const Node& target, const Term& value);
    Binding* find_variable(const Node& variable);
    void change_in_place(const Node& variable, std::string_view method);
    bool append_to_list(const Node& call);
    void set_item(const Node& variable, const Term& key, const Term& value);
    Term evaluate_assignment(const Node& node);
    Term evaluate_augmented_assignment(const Node& node);

    // expressions.cpp
    Term evaluate(const Node& node);
    Term evaluate_name(const Node& node);
    Term evaluate_attribute(const Node& node);
    Term evaluate_subscript(const Node& node);
    Term evaluate_string(const Node& node);
    Term evaluate_operator(const Node& node);
    Term evaluate_comparison(const Node& node);
    Term evaluate_conditional(const Node& node);
    Term evaluate_yield(const Node& node);
    Term evaluate_other(const Node& node);

    // collections.cpp
    Term evaluate_list(const Node& node);
    Term evaluate_dictionary(const Node& node);
    Term evaluate_comprehension(const Node& node);

    // calls.cpp
    Term evaluate_call(const Node& node);
    Call prepare_call(const Node& node);
    Term call_test_framework(const Call& call);
    Term call_unknown(const Call& call);
    void run_callbacks(const Call& call);
    Term read_clock(const Call& call);
    Term subtract(const Term& left, const Term& right);

    // definitions.cpp
    Object* definition_of(const Term& term) const;
    Term decorate(const Term& definition, const Term& decorator);
    Term define_function(const Node& node);
    void run_definition(const Node& statement);
    Term define_class(const Node& node);
    Term instantiate(const Call& call);
    Term make_record(const Call& call);
    Term call_super();

    // functions.cpp
    Term call_retried(const Call& call, const Mark& mark, const SourceLine& line);
    Term enter_function(const Object& function, const Call& call);
    void bind_parameters(const Object& function, Call call);

    // statements.cpp
    Flow run_block(const Node& block);
    Flow run_statement(const Node& statement);
    Flow run_simple_statement(const Node& statement);
    void run_call(const Node& node);
    void run_assert(const Node& statement);
    void run_raise(const Node& statement);
    void run_return(const Node& statement);
    void move_to(const SourceLine& line);

    // branches.cpp
    Flow run_if(const Node& statement, size_t clause);
    Flow run_match(const Node& cases, const Term& subject, size_t clause);
    Flow run_branches(const Term& condition, const std::function<Flow()>& taken,
                      const std::function<Flow()>& other);
    void merge(const Term& condition, const Bindings& taken);

    // loops.cpp
    Flow run_loop(const Node& statement);
    void run_rows(const Node& statement, const Terms& rows);
    void run_any_round(const Node& statement, const Term& collection);
    void bind_any_element(const Node& loop, const Term& collection);
    void forget_literals(const Node& node);

    // exceptions.cpp
    Flow run_try(const Node& statement);
    bool open_handlers(const Node& statement);
    Flow run_handlers(const Node& statement, const Term& source,
                      const std::function<Flow()>& run_without_error);
    Term caught_types(const Node& handler);
    Term last_call_since(size_t first) const;

    // contexts.cpp
    Flow run_with(const Node& statement, size_t index);
    Term evaluate_manager(const Node& node, const Continuation& block);
    Term run_expecting(const ExpectedError& expected, const std::function<void()>& run);

    Scope& scope() const { return *frame_->scope; }
    Module& module() const { return *frame_->scope->module; }

    const Side& side_;
    Recorder& recorder_;
    Frame* frame_ = nullptr;
    std::vector<const Node*> active_functions_;
    const Node* test_ = nullptr;
    std::map<Hash, Binding> overwritten_;  // Attributes and items of responses.
    std::set<Hash> handed_over_;  // Literal collections that unknown code may have changed.
    Continuation next_on_yield_;
    Term last_value_;  // Of the last expression statement, such as `cache["key"]`.
    int callback_depth_ = 0;
    int import_depth_ = 0;
    int wrappers_ = 0;  // Those that decorators have put around the functions now running.
    size_t steps_ = 0;
    bool has_reached_limit_ = false;
};

}  // namespace specgate::inline assertions::reading::python
