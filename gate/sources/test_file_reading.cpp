#include "gate/sources/test_file_reading.h"

#include <algorithm>

#include "assertions/interpreter/adapter.h"
#include "assertions/language_table.h"
#include "gate/config/config.h"
#include "repository/git/git.h"

namespace specgate::inline gate {
namespace {

const Language& interpreted_language_of(const std::string& file) {
    const Language* language = language_of(file);
    if (language == nullptr) {
        throw Error({file}, "specgate knows no language with this file extension");
    }
    if (!language->is_interpreted()) {
        throw Error({file}, "tests in this language are only compared line by line");
    }
    return *language;
}

}  // namespace

Suite read_test_file(const std::string& path) {
    const Repository repository;
    const DiskTree tree(repository.root(), repository.root());
    const std::string file = std::filesystem::relative(path, repository.root());
    const std::vector<std::string> files = repository.files();
    if (std::ranges::count(files, file) == 0 || !tree.read(file)) {
        throw Error({path}, "this repository has no such file, or git ignores it");
    }
    const TestFiles test_files = load_config(tree).value_or(Config()).tests;
    SuiteChange suites = reading::read_suites({tree, tree, {file}, files, test_files},
                                              interpreted_language_of(file));
    if (const auto error = suites.unparsed.find(file); error != suites.unparsed.end()) {
        throw Error({file, error->second.error_line}, "specgate cannot parse this line");
    }
    std::erase_if(suites.head.tests, [&](const Test& test) { return test.file != file; });
    if (suites.head.tests.empty() && !is_any_test_file(test_files, file)) {
        throw Error(
            {file},
            "this is not taken for a test file; `tests.include` in specgate.yaml can add it");
    }
    return std::move(suites.head);
}

}  // namespace specgate::inline gate
