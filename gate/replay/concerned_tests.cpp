#include "gate/replay/concerned_tests.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "assertions/language_table.h"
#include "assertions/model/lists.h"
#include "gate/runs/test_identity.h"
#include "loosening/snapshots/expected_data.h"
#include "runner/records/namesakes.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline gate {
namespace {

using ResultList = std::vector<const Result*>;

// Where all test files are loaded into one process, a statement at the top of one reaches them all.
bool has_new_side_effect(const std::string& path, const Change& change) {
    static const Pattern effect(R"(^\w+(\.\w+|\[.*\])+ *[-+|]?=|^[\w.]+\(|^del )");
    if (language_of(path)->visibility != reading::Visibility::modules) {
        return false;
    }
    const std::string before = text_in(change.base_files, path);
    const std::string after = text_in(change.head_files, path);
    return std::ranges::any_of(lines_in(after), [&](std::string_view line) {
        return effect.matches(line) && !contains(before, line);
    });
}

// Helpers, set-up files, data and config may bear on any test, and so may a test file that patches
// code as it is loaded. Data that is new bears on none.
bool may_concern_any_test(const std::string& path, const OldTests& old, const Change& change) {
    if (language_of(path) == nullptr) {
        const bool is_new_data = may_be_test_data(path) && !change.base_files.read(path);
        return !is_new_data && !path.ends_with(".md");
    }
    return !old.has_tests_in(path) || has_new_side_effect(path, change);
}

// None if the suite does not run the file. Nothing if it does, and some of its results cannot be
// told, as when their ids name no file and their titles are made at run time.
std::optional<ResultList> results_of_file(const std::vector<const Test*>& tests,
                                          const ResultList& of_suite,
                                          const std::vector<Result>& results) {
    ResultList found = filtered(
        of_suite, [&](const Result* result) { return names_file(result->id, tests[0]->file); });
    if (!found.empty()) {
        return found;
    }
    bool lacks_a_test = false;
    for (const Test* test : tests) {
        const size_t count = found.size();
        for (const TestInstance& instance : instances_of(test_name_of(*test), results)) {
            if (results[instance.index].source == of_suite[0]->source) {
                found.push_back(&results[instance.index]);
            }
        }
        lacks_a_test = lacks_a_test || found.size() == count;
    }
    return lacks_a_test && !found.empty() ? std::nullopt : std::optional(found);
}

}  // namespace

std::vector<std::string> files_sharing_code(const ReplayFiles& files, const Change& change,
                                            const TestFiles& test_files) {
    std::set<std::string_view> packages;
    for (const std::string& path : files.of_tests) {
        const Language* language = language_of(path);
        if (language != nullptr && language->visibility == reading::Visibility::package) {
            packages.insert(folder_of(path));
        }
    }
    return filtered(change.files, [&](const std::string& path) {
        return packages.contains(folder_of(path)) && is_any_test_file(test_files, path);
    });
}

ConcernedTests find_concerned_tests(const GatedSuite& suite, const std::vector<Result>& results,
                                    const ReplayFiles& files, const OldTests& old,
                                    const Change& change) {
    const ResultList of_suite = pointers_to(results, [&](const Result& result) {
        return result.source == suite.head.name && !is_suite_error(result);
    });
    const std::vector<std::string> edited = filtered(files.of_tests, [&](const std::string& path) {
        return suite.base.dir.empty() || path.starts_with(suite.base.dir + "/");
    });
    if (of_suite.empty() || edited.empty()) {
        return {};
    }
    if (std::ranges::any_of(edited, [&](const std::string& path) {
            return may_concern_any_test(path, old, change);
        })) {
        return {of_suite};
    }

    // A test that stands in a production file cannot be had without that file's old code.
    std::map<std::string, std::vector<const Test*>> by_file;
    for (const Test* test : old.at_base()) {
        if (!std::ranges::binary_search(files.others, test->file)) {
            by_file[test->file].push_back(test);
        }
    }
    std::set<const Result*> chosen;
    TestChoice choice;
    for (const auto& [file, tests] : by_file) {
        const std::optional<ResultList> own = results_of_file(tests, of_suite, results);
        if (!own) {
            return {of_suite};
        }
        if (!own->empty()) {
            choice.files.push_back(file);
            chosen.insert(own->begin(), own->end());
        }
    }
    for (const Result* result : chosen) {
        choice.names.emplace_back(shared_name(*result));
    }
    return {{chosen.begin(), chosen.end()}, choice};
}

}  // namespace specgate::inline gate
