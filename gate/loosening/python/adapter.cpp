#include "gate/loosening/python/adapter.h"

#include <algorithm>

#include <fmt/format.h>

#include "gate/loosening/base_tree.h"
#include "gate/loosening/python/affected_files.h"
#include "gate/loosening/python/removed_code.h"
#include "gate/loosening/python/test_reader.h"

namespace specgate::python {
namespace {

using Paths = std::set<std::string>;

// A file that does not parse at head leaves the check without an answer.
Paths find_unreadable(const Paths& changed, const Side& head, std::vector<std::string>& unknowns) {
    Paths unreadable;
    for (const std::string& path : changed) {
        const Module* module = head.layout.is_test_code(path) ? head.find_file(path) : nullptr;
        // Tests of parsers keep broken files as data.
        const bool is_data =
            module != nullptr && !head.layout.is_test_file(path) && !module->has_run;
        if (module != nullptr && module->syntax.error_line != 0 && !is_data) {
            unreadable.insert(path);
            unknowns.push_back(fmt::format(
                "{}:{}: this is not valid Python, so the tests cannot be compared. Fix the syntax, "
                "or list the file under tests.exclude.",
                path, module->syntax.error_line));
        }
    }
    return unreadable;
}

void read_suite(const Paths& files, const Side& side, Suite& suite) {
    for (const std::string& path : files) {
        if (Module* module = side.find_file(path)) {
            std::ranges::move(read_tests(side, *module), std::back_inserter(suite.tests));
        }
    }
}

void read_sources(const Paths& changed, const Side& side, Suite& suite) {
    for (const std::string& path : changed) {
        if (const Module* module =
                side.layout.is_test_code(path) ? side.find_file(path) : nullptr) {
            suite.changed_sources[module->path] = module->source;
            for (const Node& comment : module->syntax.comments) {
                suite.comments.push_back({module->path, comment.line, comment.text});
            }
        }
    }
}

}  // namespace

SuiteChange read_suites(const TreeChange& change, const TestFiles& test_files,
                        const Language& language) {
    Paths changed;
    std::ranges::copy_if(change.changed, std::inserter(changed, changed.end()),
                         [&](const std::string& path) { return is_written_in(language, path); });
    if (changed.empty()) {
        return {};
    }
    const Layout layout(change, test_files, language);
    const BaseTree base_tree(change);
    const auto base_program = std::make_shared<Program>();
    const auto head_program = std::make_shared<Program>();
    const Side base{base_tree, layout, *base_program};
    const Side head{change.head, layout, *head_program};

    SuiteChange suites{.base = {.storage = base_program}, .head = {.storage = head_program}};
    const Paths files = find_affected_test_files(changed, base, head);
    read_suite(files, base, suites.base);
    read_suite(files, head, suites.head);
    read_sources(changed, base, suites.base);
    read_sources(changed, head, suites.head);
    mark_removed_code(changed, base, head, suites);

    // What a broken file seems to have lost would only bury the real problem.
    const Paths unreadable = find_unreadable(changed, head, suites.unknowns);
    std::erase_if(suites.base.tests,
                  [&](const Test& test) { return unreadable.contains(test.file); });
    return suites;
}

}  // namespace specgate::python
