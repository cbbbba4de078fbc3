// Tells the files that say what a test expects from those that are only its input.
#include <algorithm>

#include "assertions/language_table.h"
#include "assertions/model/words.h"
#include "loosening/settings/commands/test_runs.h"
#include "loosening/settings/files/setup_change.h"
#include "loosening/snapshots/expected_data.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

bool is_among_tests(const std::string& path) {
    static const Pattern folder(
        R"((?i)(^|/)(_*tests?_*|specs?|e2e|test-?_?data|_*fixtures_*|[^/]*\.tests)/)");
    return folder.matches(path);
}

bool is_snapshot(const std::string& path) {
    static const Pattern anywhere(
        R"(\.(snap|ambr|golden|snapshot)$|\.(approved|verified|golden)\.\w+$|(^|/)__\w*snapshots__/|-snapshots/)");
    static const Pattern among_tests(
        R"((?i)(^|[/._-])(expected|goldens?|want|snapshots?|baselines?)([/._-])|\.(out|expected|want|stderr|stdout)$)");
    static const Pattern code(R"(\.(py|[cm]?[jt]sx?|go|java|kt|rs|cs|rb|c|cc|cpp|h|sh|md)$)");
    return anywhere.matches(path) ||
           (is_among_tests(path) && among_tests.matches(path) && !code.matches(path));
}

bool is_data_file(const std::string& path) {
    static const Pattern extension(R"(\.(jsonl?|ya?ml|csv|tsv|xml|txt)$)");
    return extension.matches(path) && is_among_tests(path) && !is_setup_file(path);
}

// The folders above the first one that is named for tests: the project that they belong to.
std::string project_of(const std::string& path) {
    size_t end = 0;
    while (path.find('/', end) != std::string::npos &&
           !may_be_test_data(path.substr(0, path.find('/', end) + 1) + "a.json")) {
        end = path.find('/', end) + 1;
    }
    return path.substr(0, end);
}

DataRole role_in_line(const std::string& line) {
    if (has_word(line, {"parametrize", "each", "cases", "vectors", "source", "provider"})) {
        return DataRole::cases;
    }
    // In `assert post(load("a.json")) == ...`, the file is sent, and so is input.
    const bool compares =
        has_word(line, {"expected", "want", "golden", "eq", "eql", "equal", "equals"}) ||
        contains(line, "==");
    return compares && !has_word(line, {"post", "put", "patch"}) ? DataRole::expectation
                                                                 : DataRole::input;
}

}  // namespace

DataRole DataRoles::role_of(const std::string& path) {
    if (is_snapshot(path)) {
        return DataRole::expectation;
    }
    if (!is_data_file(path)) {
        return DataRole::input;
    }
    const std::string name = file_name_of(path);
    DataRole role =
        has_word(name, {"cases", "vectors", "testcases"}) ? DataRole::cases : DataRole::input;
    for (const std::string& test : users_of(path)) {
        for (const std::string& line : split(text_of(test), '\n')) {
            if (contains(line, name)) {
                role = std::max(role, role_in_line(replace_all(line, name, "")));
            }
        }
    }
    return role;
}

std::vector<std::string> DataRoles::users_of(const std::string& path) {
    const std::string name = file_name_of(path);
    const std::string stem = name.substr(0, name.rfind('.'));
    const std::string project = project_of(path);
    const bool is_named_after_test = name.ends_with(".snap") || name.ends_with(".ambr");
    std::vector<std::string> users;
    for (const std::string& test : roles_.old_tests) {
        if (test.starts_with(project) &&
            (is_named_after_test ? file_name_of(test) == stem || file_name_of(test) == stem + ".py"
                                 : contains(text_of(test), name))) {
            users.push_back(test);
        }
    }
    return users;
}

const std::string& DataRoles::text_of(const std::string& path) {
    const auto [known, is_new] = texts_.try_emplace(path);
    if (is_new) {
        known->second = text_in(roles_.change.head, path);
    }
    return known->second;
}

bool may_be_test_data(const std::string& path) {
    return is_snapshot(path) || is_data_file(path);
}

// A manifest counts, since a new version of a dependency may change any output.
bool is_production_file(const std::string& path, const FileRoles& roles) {
    static const Pattern prose(
        R"((?i)\.(md|rst|adoc)$|(^|/)(docs?/|readme|changelog|changes|license|authors|\.git\w+$))");
    return !is_among_tests(path) && !is_snapshot(path) && !is_any_test_file(roles.globs, path) &&
           !is_pipeline_file(path) && !prose.matches(path);
}

}  // namespace specgate::inline loosening
