#include "assertions/python/test_reader.h"

#include <algorithm>

#include "assertions/frameworks/waits.h"
#include "assertions/model/requests.h"
#include "assertions/python/interpreter.h"
#include "assertions/python/rows.h"

namespace specgate::inline assertions::reading::python {
namespace {

// One run of a test, in the order in which its runner would go.
class Run {
public:
    Run(const Side& side, const CollectedTest& collected, const Row& row, Test& test)
        : side_(side), collected_(collected), row_(row), test_(test), values_(row.arguments) {}

    void read(const std::vector<Fixture>& fixtures, const Node& definition) {
        if (collected_.type) {
            self_ = new_instance("self", {collected_.type});
        }
        recorder_.inherit(collected_.bypasses);
        apply_marks(collected_.marks);
        apply_marks(row_.marks);
        run_hooks({"setUpModule", "setup_module", "setup_function"},
                  {"setUpClass", "setup_class", "setUp", "asyncSetUp", "setup_method", "setup"});
        for (const Fixture& fixture : fixtures) {
            run_fixture(fixture);
        }
        recorder_.place = {.line = test_.line, .statement = test_.line, .inputs = constants_};
        for (const SourceLine& line : row_.lines) {
            recorder_.place.rows.push_back(line);
            recorder_.place.inputs.push_back({Input::argument, line});
        }
        const Term function =
            self_ ? interpreter_.attribute(self_, collected_.name) : collected_.function;
        if (side_.program.object_of(function, Object::function) != nullptr) {
            interpreter_.call_test(call_of(function, definition), definition);
        }
        recorder_.finish();
        run_hooks({"teardown_function"}, {"tearDown", "asyncTearDown", "teardown_method"});
    }

    bool has_reached_limit() const { return interpreter_.has_reached_limit(); }

private:
    using Hooks = std::initializer_list<std::string_view>;

    Term new_instance(std::string_view name, const Terms& types, const Bindings& attributes = {}) {
        Scope& scope = side_.program.new_scope(collected_.module, nullptr);
        scope.names = attributes;
        return side_.program.define(make_name(name),
                                    {.kind = Object::instance, .scope = &scope, .parents = types});
    }

    void apply_marks(const std::vector<Decorator>& marks) {
        for (const Decorator& decorator : marks) {
            if (const std::optional<Mark> mark = mark_of(decorator.value)) {
                recorder_.place.line = decorator.line;
                recorder_.stop(mark->type, mark->when);
            } else if (const Call call = call_in(decorator.value); call.name() == "timeout") {
                recorder_.place.line = decorator.line;
                record_test_limit(call, 1, recorder_);
            } else if (call.name() != "parametrize") {
                test_.setting = combine(test_.setting, decorator.value->identity);
            }
        }
    }

    Term run_set_up(std::string_view name, const Call& call) {
        recorder_.place = {.statement = test_.line, .fixture = std::string(name)};
        test_.fixtures.emplace(name);
        return interpreter_.call_function(call);
    }

    void run_hooks(Hooks of_module, Hooks of_class) {
        const auto run = [&](std::string_view name, const Term& hook) {
            if (side_.program.object_of(hook, Object::function) != nullptr) {
                run_set_up(name, {hook});
            }
        };
        for (const std::string_view name : of_module) {
            run(name, interpreter_.global(*collected_.module, name));
        }
        for (const std::string_view name : of_class) {
            run(name, self_ ? interpreter_.attribute(self_, name) : nullptr);
        }
    }

    void run_fixture(const Fixture& fixture) {
        const Node& definition = *side_.program.object_of(fixture.function, Object::function)->node;
        Call call = call_of(fixture.function, definition);
        if (const auto param = row_.arguments.find(fixture.name); param != row_.arguments.end()) {
            // A table's column hides the fixture of its name, unless that asks for the value.
            if (definition.text.find(".param") == std::string_view::npos) {
                return;
            }
            call.keywords.push_back(
                make_keyword("request", new_instance("request", {}, {{"param", {param->second}}})));
        }
        if (fixture.is_method) {
            call.positional.push_back(self_);
        }
        values_[fixture.name] = run_set_up(fixture.name, call);
        for (const Input& input : recorder_.place.inputs) {
            if (input.role == Input::constant) {
                constants_.push_back(input);
            }
        }
    }

    Call call_of(const Term& function, const Node& definition) const {
        Call call{function};
        for (const std::string& name : requested_names(definition)) {
            if (const auto value = values_.find(name); value != values_.end()) {
                call.keywords.push_back(make_keyword(name, value->second));
            }
        }
        return call;
    }

    const Side& side_;
    const CollectedTest& collected_;
    const Row& row_;
    Test& test_;
    std::map<std::string, Term> values_;
    Recorder recorder_{test_, row_.identity};
    Interpreter interpreter_{side_, recorder_};
    Term self_;
    std::vector<Input> constants_;  // The lines that the fixtures took constants from.
};

// Those in the test, among its decorators, or on the line above.
Terms requests_named_in_comments(const Object& function) {
    const Node& node = *function.node;
    const int first = function.decorators.empty() ? node.line : function.decorators[0].line.number;
    Terms requests;
    for (const Node& comment : function.scope->module->syntax.comments) {
        const bool is_near = comment.line >= first - 1 && comment.line <= node.last_line;
        if (const Term request = is_near ? request_named_by(comment.text) : nullptr) {
            requests.push_back(request);
        }
    }
    return requests;
}

Test read_test(const Side& side, const CollectedTest& collected) {
    const Object& function = *side.program.object_of(collected.function, Object::function);
    const Node& definition = *function.node;
    Test test{.file = collected.module->path,
              .name = collected.name,
              .group = collected.group,
              .line = function.scope->module->first_line_of(definition),
              .named_requests = requests_named_in_comments(function),
              .shadows_namesake = function.shadows_namesake};
    // A subclass runs the tests that it inherits for a reason, even if we cannot see it.
    const Object* type = side.program.object_of(collected.type, Object::type);
    if (type != nullptr && !type->scope->names.contains(collected.name)) {
        test.setting = digest_of(collected.group);
    }
    for (const std::string& name : requested_names(definition)) {
        test.setting = combine(test.setting, digest_of(name));
    }
    const std::vector<Fixture> fixtures = fixtures_of(side, collected);
    size_t rows_at_limit = 0;
    for (const Row& row : rows_of(collected, fixtures, definition)) {
        Run run(side, collected, row, test);
        run.read(fixtures, definition);
        if (run.has_reached_limit() && ++rows_at_limit == most_rows_at_limit) {
            break;
        }
    }
    test.is_partly_read = rows_at_limit > 0;
    return test;
}

}  // namespace

std::vector<Test> read_tests(const Side& side, Module& module) {
    std::vector<Test> tests;
    for (const CollectedTest& collected : collect_tests(side, module)) {
        tests.push_back(read_test(side, collected));
    }
    std::ranges::stable_sort(tests, {}, [](const Test& test) { return test.line.number; });
    // A file may be a plain script, which asserts as it is imported.
    if (!module.top_level.assertions.empty()) {
        Test& script = tests.emplace_back(module.top_level);
        script.file = module.path;
        script.line = script.assertions[0].line;
    }
    return tests;
}

}  // namespace specgate::inline assertions::reading::python
