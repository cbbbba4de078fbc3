#include "assertions/interpreter/adapter.h"

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "assertions/interpreter/changed_names.h"
#include "assertions/interpreter/test_reader.h"
#include "support/parallel.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr int longest_harmless_error = 3;  // In lines.

// The files of base, read from head wherever the change left them alone, as that is quicker.
class BaseTree : public FileTree {
public:
    explicit BaseTree(const TreeChange& change)
        : change_(change), changed_(change.changed.begin(), change.changed.end()) {}

    std::optional<std::string> read(const std::string& path) const override {
        return (changed_.contains(path) ? change_.base : change_.head).read(path);
    }

private:
    const TreeChange& change_;
    std::set<std::string> changed_;
};

// Owns all that the two suites point into.
struct Sides {
    Sides(const TreeChange& change, const TestFiles& test_files, const Language& language)
        : layout(change, test_files, language),
          base_tree(change),
          base(base_tree, layout, language, unchanged),
          head(change.head, layout, language, unchanged) {}

    Layout layout;
    BaseTree base_tree;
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
    std::vector<SourceFile*> files;
    for (const std::string& path : paths) {
        for (Program* program : {&sides.base, &sides.head}) {
            const Module* module = find_test_code(*program, path);
            if (module != nullptr && (files.empty() || files.back() != module->file)) {
                files.push_back(module->file);
            }
        }
    }
    for_each_index(files.size(), [&](size_t index) { files[index]->code(); });
}

void read_suite(const Paths& files, Program& program, Suite& suite) {
    for (const std::string& path : files) {
        Module* module = find_test_code(program, path);
        if (module == nullptr) {
            continue;
        }
        std::ranges::move(read_tests(program, *module), std::back_inserter(suite.tests));
        if (program.layout().changed().contains(path)) {
            SourceFile& file = *module->file;
            suite.changed_sources[file.path()] = file.text();
            suite.comments.insert(suite.comments.end(), file.comments().begin(),
                                  file.comments().end());
            suite.focuses.insert(suite.focuses.end(), module->focuses.begin(),
                                 module->focuses.end());
        }
    }
}

void keep_shared_groups(std::vector<Test>& tests, const std::vector<Test>& others) {
    std::erase_if(tests, [&](const Test& test) {
        return std::ranges::find(others, test.group, &Test::group) == others.end();
    });
}

// A stray that only one side has is dead code, or has found its use.
void add_strays(Sides& sides, SuiteChange& suites) {
    for (const std::string& path : sides.layout.changed()) {
        Module* before = find_test_code(sides.base, path);
        Module* after = find_test_code(sides.head, path);
        if (before == nullptr || after == nullptr) {
            continue;
        }
        std::vector<Test> old_strays = read_strays(sides.base, *before);
        std::vector<Test> new_strays = read_strays(sides.head, *after);
        keep_shared_groups(old_strays, new_strays);
        keep_shared_groups(new_strays, old_strays);
        std::ranges::move(old_strays, std::back_inserter(suites.base.tests));
        std::ranges::move(new_strays, std::back_inserter(suites.head.tests));
    }
}

// No grammar knows all of its language. A small gap does no harm where the change leaves it alone.
const SourceLine* find_harmful_error(Module* module, Module* other) {
    if (module == nullptr) {
        return nullptr;
    }
    const std::vector<SourceLine>& errors = module->file->errors();
    const auto found = std::ranges::find_if(errors, [&](const SourceLine& error) {
        const bool is_small = std::ranges::count(error.text, '\n') < longest_harmless_error;
        const auto is_same = [&](const SourceLine& old) { return reads_alike(old, error); };
        return !is_small ||
               (other != nullptr && std::ranges::none_of(other->file->errors(), is_same));
    });
    return found == errors.end() ? nullptr : &*found;
}

void find_unparsed(Sides& sides, SuiteChange& suites) {
    for (const std::string& path : sides.layout.changed()) {
        Module* before = find_test_code(sides.base, path);
        Module* after = find_test_code(sides.head, path);
        if (sides.head.language().has_complete_grammar) {
            // Tests of parsers keep broken files as data.
            const bool is_run =
                after != nullptr && (after->is_imported || sides.layout.is_test_file(path));
            if (is_run && !after->file->errors().empty()) {
                suites.unparsed[path] = after->file->errors()[0].number;
            }
            continue;
        }
        const SourceLine* error = find_harmful_error(after, before);
        // What head mends may have hidden much of base, but a small gap hides little.
        error = error != nullptr ? error : find_harmful_error(before, nullptr);
        if (error != nullptr &&
            (sides.layout.is_test_file(path) || (before != nullptr && !before->tests.empty()))) {
            suites.unparsed[path] = error->number;
        }
    }
}

}  // namespace

SuiteChange read_suites(const TreeChange& change, const TestFiles& test_files,
                        const Language& language) {
    const auto sides = std::make_shared<Sides>(change, test_files, language);
    SuiteChange suites{.base = {.storage = sides}, .head = {.storage = sides}};
    parse_test_code(sides->layout.changed(), *sides);
    const Paths files = find_affected_files(sides->base, sides->head);
    parse_test_code(files, *sides);
    read_suite(files, sides->base, suites.base);
    read_suite(files, sides->head, suites.head);
    add_strays(*sides, suites);
    mark_removed_code(sides->base, sides->head, suites);
    find_unparsed(*sides, suites);
    return suites;
}

}  // namespace specgate::inline assertions::reading
