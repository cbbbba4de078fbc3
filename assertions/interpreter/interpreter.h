// Walks through lowered code without running it, and tells a Recorder what it meets.
//
// Variables hold terms, helpers are entered, both sides of a branch are taken, and a loop over
// known rows is unrolled. Each group of methods below is in the file that its comment names.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "assertions/frameworks/declarations.h"
#include "assertions/frameworks/host.h"
#include "assertions/interpreter/program.h"

namespace specgate::inline assertions::reading {

// Beyond this many expressions in one test, helpers are no longer entered nor loops unrolled.
constexpr size_t most_steps = 200'000;

class Interpreter : public Host {
public:
    // Takes back its writes when it goes, unless it has run a module.
    Interpreter(Program& program, Module& module, Recorder& recorder);
    ~Interpreter() override;
    Interpreter(const Interpreter&) = delete;
    Interpreter& operator=(const Interpreter&) = delete;

    // definitions.cpp. Runs a module's top level, once, which declares its tests.
    static void load(Program& program, Module& module);

    // functions.cpp
    void enter_group(const Group& group);
    Term run_test(const Term& function, const Terms& arguments);
    Term run_fixture(const Term& function, const Terms& keywords);
    Term set_up_fixture(const Term& function, const Terms& keywords);  // Stops where it yields.
    Term invoke(const Term& function, const Terms& arguments) override;
    bool passes_on_error(const Term& function) const override;

    // names.cpp
    Term look_up(std::string_view name) override;
    Term module_term(Module& module, std::string_view name);
    Term own_member(const Term& object, std::string_view name);

    // calls.cpp
    Term perform(const Call& call) override;

    // instances.cpp
    Term make_instance(const Term& term, std::vector<Scope*> types);

    // decorators.cpp
    Term decorate(const Term& definition, const Term& decorator) override;

    // statements.cpp
    Term read_alone(const Code& code);  // With only the names of its module known.
    void bypass_statement(Bypass::Type type, const Term& when) override;

    Recorder& recorder() override { return recorder_; }
    Program& program() { return program_; }
    const Language& language() const override { return program_.language(); }
    bool file_mentions(std::string_view text) const override { return file().holds(text); }
    bool has_reached_limit() const { return has_reached_limit_; }
    const Term& rethrown() const { return rethrown_; }

private:
    using Step = std::function<Term()>;
    using Closure = std::pair<const Code*, const Scope*>;  // A function and where it was written.
    using Round = std::function<void(const Term& element)>;
    using Continuation = std::function<void(const Term& yielded)>;
    using Reading = Term (Interpreter::*)(const Code&);

    // Makes a new scope the current one, for as long as it lives.
    class Inner {
    public:
        Inner(Interpreter& interpreter, Scope* parent);  // Without a parent, it makes none.
        ~Inner() { interpreter_.scope_ = outer_; }
        Inner(const Inner&) = delete;
        Inner& operator=(const Inner&) = delete;

    private:
        Interpreter& interpreter_;
        Scope* outer_;
    };

    struct Frame {
        size_t depth = 0;  // Of the recorder's blocks that `return`, `break` and `continue` leave.
        size_t loop_depth = 0;
        size_t round_depth = 0;
        bool is_test = false;
        bool has_left = false;
        std::vector<std::pair<Term, Term>> returns;  // Each with the condition that leads to it.
        std::vector<Input> returned_inputs;
        Terms yields;
        Continuation on_yield;  // The block of a `with` statement, for a context manager.
        Term self;              // The object of a method, and the type that defines it.
        Scope* type = nullptr;
    };

    // The innermost loop that is not unrolled.
    struct Repetition {
        size_t depth = 0;  // Of its block in the recorder.
        size_t age = 0;    // Older scopes are outside it.
    };

    // names.cpp
    Scope* find_holder(std::string_view name);
    Scope* find_among_neighbours(std::string_view name);
    Term find_variable(std::string_view name) { return read_from(find_holder(name), name); }
    Term read(const Binding& binding);
    Term read_from(const Scope* holder, std::string_view name);
    Term evaluate_unknown_name(std::string_view name);
    Term evaluate_import(const Code& code);
    Term own_field(std::string_view name);
    Term module_named(std::string_view name);

    // packages.cpp
    Term evaluate_package(const Code& code);
    Term package_term(const Object& package);
    Module* load_package(const Object& package);
    Term package_member(const Object& package, std::string_view name);
    Term resolve_alias(const Term& value);

    // instances.cpp
    Term instantiate(const Object& type, const Call& call);
    void fill_fields(Scope& fields, const Code& declarations, const Call& call);
    Term bind_method(const Term& function, const Term& object);
    Term view_as_parent();

    // decorators.cpp
    Term evaluate_decorated(const Code& code);
    Term wrap(const Term& function, Object plain);
    Term call_decorated(const Object& function, Call call);

    // assignments.cpp
    Binding bound(const Term& value) const;
    void declare(const Code& target, const Term& value);
    void take_apart(const Code& target, const Term& value,
                    void (Interpreter::*bind)(const Code&, const Term&));
    void assign(const Code& target, const Term& value);
    void assign_name(std::string_view name, const Term& value);
    void change(Scope& holder, std::string_view name, const Term& value);
    void assign_part(const Code& target, const Term& value);
    Term evaluate_declaration(const Code& code);
    Term evaluate_assignment(const Code& code);
    bool grow(const Code& collection, const Terms& elements);
    void change_in_place(const Code& collection, std::string_view verb);
    void forget_literals(const Code& code);

    // expressions.cpp
    Term evaluate(const Code& code);
    Term evaluate_object(const Code& access);
    Term evaluate_part(const Code& code);
    Term member(const Term& object, std::string_view name);
    Term evaluate_list(const Code& code);
    Term evaluate_map(const Code& code);
    Term evaluate_operation(const Code& code);
    Term evaluate_logic(const Code& code);
    Term evaluate_yield(const Code& code);
    Term as_row(const Term& term, const Code& code) const;

    // calls.cpp
    Term evaluate_call(const Code& code);
    Term evaluate_callee(const Code& code);
    void add_arguments(Call& call, const Code& code);

    Term call_growing(const Code& code, const Call& call);
    void fill_arguments(const Code& code, const Call& call, const Term& result);

    // callees.cpp
    Term call_own(const Call& call);
    Term call_extension(const Call& call);
    Term call_failure(const Call& call);
    Term call_runner(const Call& call);
    Term call_unknown(const Call& call);
    bool is_watchdog(const Call& call);
    void run_callbacks(const Term& argument, const Call& call);

    // definitions.cpp
    Term define_function(const Code& code);
    void hoist(const Code& code);
    Term define_type(const Code& code);
    Terms add_bases(const Code& bases, Group& group);
    void define_members(const Code& code, const Term& type, Scope& outer);
    std::vector<Mark> marks_of(const Code& definition);
    void declare_by_marks(const Code& code);
    void inherit_tests(const Group& base, Group& heir);

    // registration.cpp
    Term call_declaration(const Call& call);
    void open_group(const Declaration& declaration, const Term& body);
    void add_test(DeclaredTest test);
    void define_variable(const Declaration& declaration, const Call& call);
    std::vector<Mark> marks_of(const Declaration& declaration) const;

    // functions.cpp
    Term call_function(const Call& call);
    Term enter_function(const Object& function, const Call& call);
    void run_body(const Code& body);
    void give_back(const Term& value);
    void bind_parameters(const Object& function, Call call);
    void bind_parameter(const Code& parameter, Call& call);

    // computations.cpp
    Term call_helper(const Object& function, const Call& call);
    bool may_sum_up(const Object& function, const Call& call);
    Term sum_up(const Object& function, const Call& call);

    // statements.cpp
    Term run_block(const Code& code);
    Term run_statement(const Code& code);
    void run_floating_call(const Code& code);
    Term run_exit(const Code& code);
    Term run_raise(const Code& code);
    Term evaluate_noting(
        const Code& code);  // Notes it in Program::demanding if it demands anything.
    void move_to(const SourceLine& line);

    // branches.cpp
    Term run_if(const Code& code, Reading read_side);
    Term run_cases(const Code& code, const Term& subject, size_t index);
    Term match(const Term& value, const Code& pattern);
    Term match_variant(const Term& value, const Code& pattern);
    Term run_branches(const Term& condition, const Step& taken, const Step& other);

    // loops.cpp
    Term run_each(const Code& code);
    Term run_loop(const Code& code);
    Term indexes_of(const Code& loop);
    Term evaluate_collection(const Code& code);
    void run_rounds(const Term& collection, const Code& body, const Round& round,
                    const Code& otherwise = {});
    void run_any_round(const Term& collection, const Code& body, const Round& round);
    Term call_iteration(const Call& call);
    Term evaluate_comprehension(const Code& code);

    // exceptions.cpp
    Term run_attempt(const Code& code);
    Term run_guarded(const Code& attempt, const std::vector<const Code*>& handlers);
    void run_parts(const Code& code, Shape shape);
    Term caught_by(const Code& handler, const Term& source);
    Term call_yielding(const Call& call, const Continuation& on_yield);
    Term run_with(const Code& code);
    void run_managed(const Term& manager, const Continuation& run_body);

    SourceFile& file() const { return *scope_->module->file; }
    Scope* parent_of_block() const { return language().has_block_scopes ? scope_ : nullptr; }

    Program& program_;
    Module& module_;
    Recorder& recorder_;
    Journal journal_;
    std::optional<Journal::Bookmark> start_;
    Scope* instance_;  // Of the variables that a test's set-up leaves to it.
    Scope* scope_;
    Scope* test_scope_ = nullptr;
    Frame frame_;
    Group* group_ = nullptr;  // Null unless tests are being declared.
    bool opens_group_ = false;
    const Code* test_ = nullptr;
    const Code* put_off_ = nullptr;  // The `fail()` that ends the body of a `try`.
    std::vector<Closure> active_functions_;
    Continuation next_on_yield_;  // For the next function that is entered.
    Repetition repetition_;
    int idle_readings_ = 0;  // Of clocks, since anything else was called or awaited.
    std::map<const Code*, Binding> remembered_;  // The values of RSpec's `let`.
    std::map<Hash, Binding> overwritten_;        // Parts of responses.
    std::set<Hash> handed_over_;  // Literal collections that unknown code may have changed.
    Term rethrown_;
    size_t statement_start_ = 0;  // The number of assertions before the current statement.
    size_t branch_start_ = 0;     // The number of calls before the innermost branch.
    size_t callback_age_ = 0;     // Of the innermost callback's scope; older ones are outside it.
    bool is_serving_ = false;     // In a callback that plays a server or a stub.
    bool is_suspended_ = false;   // No statement runs, as a fixture has yielded.
    size_t steps_ = 0;
    bool has_reached_limit_ = false;
};

}  // namespace specgate::inline assertions::reading
