#include "assertions/language_table.h"

#include "assertions/languages/languages.h"
#include "assertions/model/lists.h"

namespace specgate::inline assertions {

const std::vector<Language>& languages() {
    static const Language languages_without_grammar = {
        .extensions = {".swift", ".scala", ".groovy", ".exs", ".dart", ".lua", ".clj", ".fs", ".vb",
                       ".m", ".sh", ".bats"},
        .test_names = {"*Test.*", "*Tests.*", "*Spec.*", "*Suite.*", "*_test.*", "*_spec.*",
                       "*.bats"}};
    static const std::vector<Language> table = {
        reading::python::language(), reading::javascript::language(), reading::go::language(),
        reading::java::language(),   reading::kotlin::language(),     reading::cpp::language(),
        reading::rust::language(),   reading::csharp::language(),     reading::ruby::language(),
        reading::php::language(),    languages_without_grammar,
    };
    return table;
}

const Language* language_of(std::string_view path) {
    return find_first(languages(),
                      [&](const Language& known) { return is_written_in(known, path); });
}

bool is_any_test_file(const TestFiles& test_files, std::string_view path) {
    const Language* language = language_of(path);
    return language != nullptr && is_test_file(*language, test_files, path);
}

}  // namespace specgate::inline assertions
