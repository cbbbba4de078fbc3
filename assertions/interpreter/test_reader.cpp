#include "assertions/interpreter/test_reader.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/declarations.h"
#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/marks.h"
#include "assertions/interpreter/interpreter.h"
#include "assertions/interpreter/tear_downs.h"
#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/requests.h"
#include "assertions/model/words.h"
#include "support/interrupt.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr size_t most_groups = 64;

// The outermost first, and each after its bases.
void collect_groups(const Group* group, std::vector<const Group*>& groups) {
    if (group == nullptr || groups.size() > most_groups || std::ranges::count(groups, group) > 0) {
        return;
    }
    collect_groups(group->parent, groups);
    for (const Group* base : group->bases) {
        collect_groups(base, groups);
    }
    groups.push_back(group);
}

// With those of the groups around it, and a space between them.
std::string title_of(const Group* group) {
    if (group == nullptr) {
        return "";
    }
    const std::string outer = title_of(group->parent);
    return outer + (outer.empty() || group->title.empty() ? "" : " ") + group->title;
}

// One run of a test, for one row: its marks, its set-up, its body and its tear-down.
class TestRun {
public:
    // `row` tells this run apart from the test's others.
    TestRun(Program& program, Module& module, const DeclaredTest& declared, Test& test, Hash row)
        : declared_(declared),
          test_(test),
          recorder_(test, row),
          interpreter_(program, module, recorder_) {
        collect_groups(declared.group, groups_);
        interpreter_.enter_group(*declared.group);
    }

    // JUnit's `@MethodSource` without a name means the method that has the test's own.
    std::vector<Row> find_rows() {
        std::vector<Mark> marks = declared_.marks;
        for (Mark& mark : marks) {
            if (const Call call = call_in(mark.call);
                call.name() == "MethodSource" && call.arguments().empty()) {
                mark.call = make_call("MethodSource", {make_text(declared_.name)});
            }
        }
        return rows_given_by(marks, interpreter_);
    }

    void read(const Row& row, TearDowns& tear_downs) {
        recorder_.inherit(declared_.bypasses);
        for (const Group* group : groups_) {
            apply_marks(group->marks);
        }
        apply_marks(declared_.marks);
        run_hooks(&Group::set_ups);
        run_fixtures(tear_downs);
        recorder_.place = {
            .line = test_.line, .statement = test_.line, .rows = declared_.rows, .inputs = inputs_};
        recorder_.place.enter_row(row.origin);
        const size_t first_call = recorder_.calls().size();
        if (declared_.body) {
            values_.insert(values_.begin(), row.arguments.begin(), row.arguments.end());
            interpreter_.run_test(declared_.body, values_);
        } else {
            recorder_.stop(Bypass::skip, make_boolean(true));
        }
        expect_errors(first_call);
        recorder_.finish();
        run_hooks(&Group::tear_downs);
    }

    bool has_reached_limit() const { return interpreter_.has_reached_limit(); }

private:
    void apply_marks(const std::vector<Mark>& marks) {
        for (const Mark& mark : marks) {
            recorder_.place = {};
            apply_mark(mark, interpreter_);
        }
    }

    void run_hooks(Terms Group::*hooks) {
        for (const Group* group : groups_) {
            const std::string name = "hooks of " + title_of(group);
            test_.fixtures.insert(name);
            for (const Term& hook : group->*hooks) {
                recorder_.place = {.statement = test_.line, .fixture = name};
                interpreter_.run_test(hook ? hook : make_name("hook"), {});
            }
        }
    }

    void run_fixtures(TearDowns& tear_downs) {
        values_ = declared_.arguments;
        for (const Fixture& fixture : declared_.fixtures) {
            test_.fixtures.insert(fixture.name);
            recorder_.place = {.statement = test_.line, .fixture = fixture.name};
            Terms keywords = values_;
            if (fixture.request) {
                keywords.push_back(make_keyword("request", fixture.request));
            }
            const Term value = tear_downs.was_read(fixture, keywords, recorder_)
                                   ? interpreter_.set_up_fixture(fixture.function, keywords)
                                   : interpreter_.run_fixture(fixture.function, keywords);
            values_.insert(values_.begin(), make_keyword(fixture.name, value));
            std::ranges::copy_if(recorder_.place.inputs, std::back_inserter(inputs_),
                                 [](const Input& input) { return input.role == Input::constant; });
        }
        for (const SourceLine& row : declared_.rows) {
            inputs_.push_back({Input::argument, row});
        }
    }

    void expect_errors(size_t first_call) {
        const Term source = error_source(first_call, make_null(), recorder_);
        for (const Mark& mark : declared_.marks) {
            const Term condition = error_expected_by(call_in(mark.call), source);
            if (!condition) {
                continue;
            }
            recorder_.place.line = mark.line;
            recorder_.assert_that(condition);
            if (interpreter_.rethrown() && is_operation(condition, op::raises)) {
                recorder_.assert_that(is_instance(interpreter_.rethrown(), condition->operands[1]));
            }
        }
    }

    const DeclaredTest& declared_;
    Test& test_;
    Recorder recorder_;
    Interpreter interpreter_;
    std::vector<const Group*> groups_;
    Terms values_;               // Keywords, from the fixtures and the rows.
    std::vector<Input> inputs_;  // The lines that those values come from.
};

// A test that reaches the limit on its steps in every row would take too long.
constexpr size_t most_rows_at_limit = 3;

// Those in the test, among its annotations, or on the line above.
Terms requests_named_in_comments(Program& program, const DeclaredTest& declared) {
    if (!is_function(declared.body)) {
        return {};
    }
    const Object& body = *program.object_of(declared.body);
    int first = std::min(declared.line.number, body.code->line);
    for (const Mark& mark : body.marks.empty() ? declared.marks : body.marks) {
        first = mark.line.file == declared.line.file ? std::min(first, mark.line.number) : first;
    }
    Terms requests;
    const std::vector<SourceLine>& comments = body.scope->module->file->comments();
    for (auto comment = std::ranges::lower_bound(comments, first - 1, {}, &SourceLine::number);
         comment != comments.end() && comment->number <= body.code->last_line; ++comment) {
        if (const Term request = request_named_by(comment->text)) {
            requests.push_back(request);
        }
    }
    return requests;
}

// Such as `client.get("/orders")`, where the tests' own client hands it straight to the app.
Terms requests_written_in(Program& program, const DeclaredTest& declared) {
    if (!is_function(declared.body)) {
        return {};
    }
    Terms requests;
    program.object_of(declared.body)->code->find_part([&](const Code& code) {
        if (code.shape == Shape::call && code[1].shape == Shape::text &&
            code[1].text.starts_with('/') &&
            is_listed(plain_name(code[0].text), "get post put patch delete")) {
            requests.push_back(make_request(code[0].text, make_text(code[1].text), {}));
        }
        return false;
    });
    return requests;
}

int last_line_of(Program& program, const DeclaredTest& declared) {
    return is_function(declared.body) ? program.object_of(declared.body)->code->last_line
                                      : declared.line.number;
}

// Tells a run apart from the others of its test. Two with the same known values are as good as one.
Hash key_of(const DeclaredTest& declared, const Row& row, const Test& test) {
    Terms values = row.arguments;
    append(values, transformed(declared.arguments, value_passed_as));
    const Term all = make_list(values);
    return all->literal && !values.empty() ? all->identity : test.assertions.size();
}

void read_rows(Program& program, Module& module, const DeclaredTest& declared, Test& test,
               size_t& rows_at_limit, TearDowns& tear_downs) {
    Test unused;
    const std::vector<Row> rows = TestRun(program, module, declared, unused, 0).find_rows();
    for (const Row& row : rows) {
        throw_if_interrupted();
        if (rows_at_limit < most_rows_at_limit) {
            TestRun run(program, module, declared, test, key_of(declared, row, test));
            run.read(row, tear_downs);
            rows_at_limit += run.has_reached_limit() ? 1 : 0;
        }
    }
    test.is_partly_read = rows_at_limit > 0;
}

// A declaration that a loop repeats is one test with several rows.
std::vector<Test> read_declared(Program& program, Module& module,
                                const std::vector<DeclaredTest>& all) {
    std::vector<Test> tests;
    std::map<std::pair<std::string, const char*>, size_t> by_place;
    std::map<size_t, size_t> rows_at_limit;  // For each test.
    TearDowns tear_downs(program, module);
    for (const DeclaredTest& declared : all) {
        const std::string group = title_of(declared.group);
        const std::pair place(group, declared.line.text.data());
        const size_t index = declared.rows.empty()
                                 ? tests.size()
                                 : by_place.emplace(place, tests.size()).first->second;
        if (index == tests.size()) {
            tests.push_back({.file = module.file->path(),
                             .name = declared.name,
                             .group = group,
                             .line = declared.line,
                             .setting = declared.setting,
                             .named_requests = requests_named_in_comments(program, declared),
                             .last_line = last_line_of(program, declared),
                             .shadows_namesake = declared.shadows_namesake});
        }
        if (!declared.rows.empty()) {
            tests[index].row_titles.insert(declared.name);
        }
        read_rows(program, module, declared, tests[index], rows_at_limit[index], tear_downs);
        if (Test& test = tests[index]; test.requests.empty() && test.named_requests.empty()) {
            test.named_requests = requests_written_in(program, declared);
        }
    }
    return tests;
}

// The module's tests that its runner finds, and then the others.
std::array<std::vector<DeclaredTest>, 2> sort_tests(const Program& program, const Module& module) {
    const bool is_run = module.is_production || program.layout().is_test_file(module.file->path());
    const auto is_found = [&](auto& test) { return is_run && !test.group->is_template; };
    return {filtered(module.tests, is_found), filtered(module.tests, std::not_fn(is_found))};
}

}  // namespace

void declare_tests(Program& program, Module& module) {
    if (std::exchange(module.has_declared_tests, true)) {
        return;
    }
    Interpreter::load(program, module);
    const auto collect_tests = program.language().collect_tests;
    if (collect_tests != nullptr && program.layout().is_test_file(module.file->path())) {
        collect_tests(program, module);
    }
}

std::vector<Test> read_tests(Program& program, Module& module) {
    declare_tests(program, module);
    std::vector<Test> tests = read_declared(program, module, sort_tests(program, module)[0]);
    // A file may be a plain script, which asserts as it is loaded.
    const auto& assertions = module.top_level.assertions;
    if (!std::ranges::all_of(assertions, &Assertion::is_incidental)) {
        Test& script = tests.emplace_back(module.top_level);
        script.file = module.file->path();
        script.line = assertions[0].line;
    }
    return tests;
}

std::vector<Test> read_strays(Program& program, Module& module) {
    std::vector<DeclaredTest> strays = sort_tests(program, module)[1];
    for (DeclaredTest& stray : strays) {
        stray.setting = digest_of("not run here");
    }
    std::vector<Test> tests = read_declared(program, module, strays);
    for (const auto& [name, function] : std::vector(module.functions)) {
        const Object& object = *program.object_of(function);
        if (!program.entered.contains(object.code) &&
            !program.unchanged_bodies.contains(object.code)) {
            tests.push_back({module.file->path(), name, name, module.file->line_of(*object.code)});
            Recorder recorder(tests.back());
            Interpreter(program, module, recorder).invoke(function, {});
        }
    }
    return tests;
}

}  // namespace specgate::inline assertions::reading
