#include "assertions/language_table.h"

#include <algorithm>

#include "assertions/interpreter/adapter.h"
#include "assertions/languages/languages.h"

namespace specgate::inline assertions {
namespace {

Language languages_without_grammar() {
    return {.extensions = {".swift", ".scala", ".groovy", ".exs", ".dart", ".lua", ".clj", ".fs",
                           ".vb", ".m", ".sh", ".bats"},
            .test_names = {"*Test.*", "*Tests.*", "*Spec.*", "*Suite.*", "*_test.*", "*_spec.*",
                           "*.bats"}};
}

}  // namespace

const std::vector<Language>& languages() {
    static const std::vector<Language> table = {
        reading::python::language(), reading::javascript::language(), reading::go::language(),
        reading::java::language(),   reading::kotlin::language(),     reading::cpp::language(),
        reading::rust::language(),   reading::csharp::language(),     reading::ruby::language(),
        reading::php::language(),    languages_without_grammar(),
    };
    return table;
}

const Language* language_of(std::string_view path) {
    const auto found = std::ranges::find_if(
        languages(), [&](const Language& language) { return is_written_in(language, path); });
    return found == languages().end() ? nullptr : &*found;
}

bool is_any_test_file(const TestFiles& test_files, std::string_view path) {
    const Language* language = language_of(path);
    return language != nullptr && is_test_file(*language, test_files, path);
}

bool is_interpreted(const Language& language) {
    return language.grammar_for != nullptr;
}

SuiteChange read_tests_in(const Language& language, const TreeChange& change,
                          const TestFiles& test_files) {
    return is_interpreted(language) ? reading::read_suites(change, test_files, language)
                                    : SuiteChange{};
}

}  // namespace specgate::inline assertions
