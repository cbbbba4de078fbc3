#include "assertions/interpreter/adapter.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "assertions/interpreter/changed_names.h"
#include "assertions/interpreter/test_reader.h"
#include "assertions/model/lists.h"
#include "support/parallel.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr int longest_harmless_error = 3;  // In lines.

// Owns all that the two suites point into.
struct Sides {
    Sides(const TreeChange& change, const Language& language)
        : layout(change, language),
          base(change.base, change.head, layout, unchanged),
          head(change.head, change.head, layout, unchanged) {}

    Layout layout;
    SourceFiles unchanged;
    Program base;
    Program head;
};

// Null unless the file has tests or helpers on this side.
Module* find_test_code(Program& program, const std::string& path) {
    const bool is_test_code = program.layout().test_code().contains(path);
    if (is_data_file(program.language(), path) ||
        (!is_test_code && !program.language().has_tests_in_production_files)) {
        return nullptr;
    }
    Module* module = program.find_module(path);
    return module != nullptr && (is_test_code || contains(module->file->text(), "test")) ? module
                                                                                         : nullptr;
}

// Any other file is parsed when it is first needed.
void parse_test_code(const Paths& paths, Sides& sides) {
    std::vector<std::pair<SourceFile*, SourceFile*>> versions;
    for (const std::string& path : paths) {
        const Module* before = find_test_code(sides.base, path);
        const Module* after = find_test_code(sides.head, path);
        if (const Module* first = before != nullptr ? before : after) {
            versions.emplace_back(first->file, after != nullptr ? after->file : nullptr);
        }
    }
    for_each_index(versions.size(),
                   [&](size_t at) { versions[at].first->parse(versions[at].second); });
}

void read_suite(const Paths& files, Program& program, Suite& suite) {
    for (const std::string& path : files) {
        Module* module = find_test_code(program, path);
        if (module == nullptr) {
            continue;
        }
        append(suite.tests, read_tests(program, *module));
        if (program.layout().changed().contains(path)) {
            SourceFile& file = *module->file;
            suite.changed_sources[file.path()] = file.text();
            append(suite.comments, file.comments());
            append(suite.focuses, module->focuses);
        }
    }
}

void keep_shared_groups(std::vector<Test>& tests, const std::vector<Test>& others) {
    std::erase_if(tests, [&](const Test& test) {
        return std::ranges::find(others, test.group, &Test::group) == others.end();
    });
}

// A stray that only one side has is dead code, or has found its use.
void add_strays(Module& before, Module& after, Sides& sides, SuiteChange& suites) {
    std::vector<Test> old_strays = read_strays(sides.base, before);
    std::vector<Test> new_strays = read_strays(sides.head, after);
    keep_shared_groups(old_strays, new_strays);
    keep_shared_groups(new_strays, old_strays);
    append(suites.base.tests, std::move(old_strays));
    append(suites.head.tests, std::move(new_strays));
}

// No grammar knows all of its language. A small gap does no harm where the change leaves it alone.
const SourceLine* find_harmful_error(Module* module, Module* other) {
    if (module == nullptr) {
        return nullptr;
    }
    return find_first(module->file->errors(), [&](const SourceLine& error) {
        const bool is_small = std::ranges::count(error.text, '\n') < longest_harmless_error;
        const auto is_same = [&](const SourceLine& old) { return reads_alike(old, error); };
        return !is_small ||
               (other != nullptr && std::ranges::none_of(other->file->errors(), is_same));
    });
}

// The first syntax error that keeps the two versions of a file from being compared, or null.
const SourceLine* find_syntax_error(const std::string& path, Module* before, Module* after,
                                    const Layout& layout) {
    if (layout.language().has_complete_grammar) {
        // Tests of parsers keep broken files as data.
        const bool is_run = after != nullptr && (after->is_imported || layout.is_test_file(path));
        return is_run && !after->file->errors().empty() ? after->file->errors().data() : nullptr;
    }
    if (!layout.is_test_file(path) && (before == nullptr || before->tests.empty())) {
        return nullptr;
    }
    const SourceLine* error = find_harmful_error(after, before);
    // What head mends may have hidden much of base, but a small gap hides little.
    return error != nullptr ? error : find_harmful_error(before, nullptr);
}

}  // namespace

SuiteChange read_suites(const TreeChange& change, const Language& language) {
    if (!language.is_interpreted()) {
        return {};
    }
    const auto sides = std::make_shared<Sides>(change, language);
    SuiteChange suites{.base = {.storage = sides}, .head = {.storage = sides}};
    parse_test_code(sides->layout.changed(), *sides);
    const Paths files = find_affected_files(sides->base, sides->head);
    parse_test_code(files, *sides);
    read_suite(files, sides->base, suites.base);
    read_suite(files, sides->head, suites.head);
    for (const std::string& path : sides->layout.changed()) {
        Module* before = find_test_code(sides->base, path);
        Module* after = find_test_code(sides->head, path);
        if (before != nullptr && after != nullptr) {
            add_strays(*before, *after, *sides, suites);
        }
        if (const SourceLine* error = find_syntax_error(path, before, after, sides->layout)) {
            suites.unparsed[path] = error->number;
        }
    }
    mark_removed_code(sides->base, sides->head, suites);
    return suites;
}

}  // namespace specgate::inline assertions::reading
