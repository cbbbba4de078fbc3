// A language's files, and the adapter that reads their tests.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assertions/model/change.h"
#include "assertions/model/suite.h"

namespace specgate::inline assertions {

struct Language;

namespace reading {
struct Dialect;
}

using Adapter = SuiteChange (*)(const TreeChange& change, const TestFiles& test_files,
                                const Language& language);

struct Language {
    std::vector<std::string> extensions;
    std::vector<std::string> test_names;        // Globs.
    Adapter read = nullptr;                     // Null where tests get only the line check.
    const reading::Dialect* dialect = nullptr;  // For the adapter that most languages share.
};

bool is_written_in(const Language& language, std::string_view path);
bool is_test_file(const Language& language, const TestFiles& test_files, std::string_view path);

}  // namespace specgate::inline assertions
