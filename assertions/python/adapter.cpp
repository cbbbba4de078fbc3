#include "assertions/python/adapter.h"

#include <algorithm>

#include "assertions/model/base_tree.h"
#include "assertions/python/affected_files.h"
#include "assertions/python/removed_code.h"
#include "assertions/python/test_reader.h"
#include "support/parallel.h"

namespace specgate::inline assertions::reading::python {
namespace {

using Paths = std::set<std::string>;

void find_unparsed(const Paths& changed, const Side& side, std::map<std::string, int>& unparsed) {
    for (const std::string& path : changed) {
        const Module* module = side.layout.is_test_code(path) ? side.find_file(path) : nullptr;
        // Tests of parsers keep broken files as data.
        const bool is_data =
            module != nullptr && !side.layout.is_test_file(path) && !module->has_run;
        if (module != nullptr && module->syntax.error_line != 0 && !is_data) {
            unparsed.emplace(path, module->syntax.error_line);
        }
    }
}

void parse_all(const Paths& changed, const Side& side) {
    for (const std::string& path : changed) {
        side.find_file(path);
    }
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
    side_by_side([&] { parse_all(changed, base); }, [&] { parse_all(changed, head); });
    const Paths files = find_affected_test_files(changed, base, head);
    side_by_side([&] { read_suite(files, base, suites.base); },
                 [&] { read_suite(files, head, suites.head); });
    read_sources(changed, base, suites.base);
    read_sources(changed, head, suites.head);
    mark_removed_code(changed, base, head, suites);
    find_unparsed(changed, head, suites.unparsed);
    return suites;
}

}  // namespace specgate::inline assertions::reading::python
