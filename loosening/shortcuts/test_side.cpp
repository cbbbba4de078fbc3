#include "loosening/shortcuts/test_side.h"

#include "assertions/language_table.h"
#include "loosening/snapshots/expected_data.h"
#include "specs/schemas/pattern.h"
#include "support/glob.h"

namespace specgate::inline loosening {

bool is_on_test_side(const std::string& path, const TestFiles& test_files) {
    static const Pattern helper(
        R"((?i)(^|/)(conftest\.py$|__mocks__/|testing/|cypress/|setup[-_]?tests?\.|)"
        R"((test|spec)[-_]?(utils?|helpers?|support|setup|lib)[./]))");
    static const Pattern runner_config(
        R"((^|/)((vitest|jest|playwright|cypress|karma|ava)[.-][\w.-]*(conf|setup|workspace)|)"
        R"(\.mocharc|\.rspec$|\.?pytest\.ini$|phpunit\.xml|\.env\.test))");
    return !matches_any_glob(test_files.exclude, path) &&
           (is_any_test_file(test_files, path) || is_among_tests(path) || may_be_test_data(path) ||
            helper.matches(path) || runner_config.matches(path));
}

bool is_run_as_test(const Test& test, const TestFiles& test_files) {
    const bool is_declared = test.last_line > 0;
    return is_declared && is_any_test_file(test_files, test.file);
}

}  // namespace specgate::inline loosening
