#include "assertions/interpreter/test_reader.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "assertions/interpreter/interpreter.h"
#include "assertions/interpreter/test_run.h"
#include "assertions/model/requests.h"

namespace specgate::inline assertions::reading {
namespace {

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
    for (const SourceLine& comment : body.scope->module->file->comments()) {
        const bool is_near = comment.number >= first - 1 && comment.number <= body.code->last_line;
        if (const Term request = is_near ? request_named_by(comment.text) : nullptr) {
            requests.push_back(request);
        }
    }
    return requests;
}

// Tells a run apart from the others of its test. Two with the same known values are as good as one.
Hash key_of(const DeclaredTest& declared, const Row& row, const Test& test) {
    Terms values = row.arguments;
    std::ranges::transform(declared.arguments, std::back_inserter(values), value_passed_as);
    const Term all = make_list(values);
    return all->literal && !values.empty() ? all->identity : test.assertions.size();
}

void read_rows(Program& program, Module& module, const DeclaredTest& declared, Test& test,
               size_t& rows_at_limit) {
    Test unused;
    const std::vector<Row> rows = TestRun(program, module, declared, unused, 0).find_rows();
    for (const Row& row : rows) {
        if (rows_at_limit < most_rows_at_limit) {
            TestRun run(program, module, declared, test, key_of(declared, row, test));
            run.read(row);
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
    for (const DeclaredTest& declared : all) {
        const std::string group = title_of(declared.group);
        const size_t index =
            declared.rows.empty()
                ? tests.size()
                : by_place.try_emplace({group, declared.line.text.data()}, tests.size())
                      .first->second;
        if (index == tests.size()) {
            tests.push_back({.file = module.file->path(),
                             .name = declared.name,
                             .group = group,
                             .line = declared.line,
                             .setting = declared.setting,
                             .named_requests = requests_named_in_comments(program, declared),
                             .shadows_namesake = declared.shadows_namesake});
        }
        read_rows(program, module, declared, tests[index], rows_at_limit[index]);
    }
    return tests;
}

bool is_found_by_runner(const Program& program, const Module& module, const DeclaredTest& test) {
    return !test.group->is_template &&
           (module.is_production || program.layout().is_test_file(module.file->path()));
}

}  // namespace

std::vector<Test> read_tests(Program& program, Module& module) {
    Interpreter::load(program, module);
    const auto collect_tests = program.language().collect_tests;
    if (collect_tests != nullptr && program.layout().is_test_file(module.file->path())) {
        collect_tests(program, module);
    }
    std::vector<DeclaredTest> found = module.tests;
    std::erase_if(found, [&](const DeclaredTest& test) {
        return !is_found_by_runner(program, module, test);
    });
    std::vector<Test> tests = read_declared(program, module, found);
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
    std::vector<DeclaredTest> strays = module.tests;
    std::erase_if(strays, [&](const DeclaredTest& test) {
        return is_found_by_runner(program, module, test);
    });
    for (DeclaredTest& stray : strays) {
        stray.setting = digest_of("not run here");
    }
    std::vector<Test> tests = read_declared(program, module, strays);
    for (const auto& [name, function] : std::vector(module.functions)) {
        const Object& object = *program.object_of(function);
        if (!program.entered.contains(object.code)) {
            Test& test = tests.emplace_back(Test{.file = module.file->path(),
                                                 .name = name,
                                                 .group = name,
                                                 .line = module.file->line_of(*object.code)});
            Recorder recorder(test);
            Interpreter(program, module, recorder).invoke(function, {});
        }
    }
    return tests;
}

}  // namespace specgate::inline assertions::reading
