#include "gate/loosening/languages.h"

#include <algorithm>

#include "gate/loosening/python/adapter.h"
#include "support/glob.h"

namespace specgate {

const std::vector<Language>& languages() {
    static const std::vector<Language> table = {
        {{".py"}, {"test*.py", "*_test.py"}, python::read_suites},
        {{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"},
         {"*.test.*", "*.spec.*", "__tests__", "test", "tests"}},
        {{".go"}, {"*_test.go"}},
        {{".java", ".kt"}, {"*Test.*", "*Tests.*", "*IT.*", "**/src/test"}},
        {{".c", ".cc", ".cpp", ".cxx"}, {"*_test.*", "*_unittest.*", "test_*", "test", "tests"}},
        {{".rs"}, {"tests", "tests.rs", "*_test.rs"}},
        {{".cs"}, {"*Test.cs", "*Tests.cs", "*.Tests"}},
        {{".rb"}, {"*_spec.rb", "*_test.rb", "test_*.rb"}},
        {{".php", ".swift", ".scala", ".exs", ".dart"},
         {"*Test.*", "*Tests.*", "*Spec.*", "*_test.*"}},
    };
    return table;
}

bool is_written_in(const Language& language, std::string_view path) {
    return std::ranges::any_of(language.extensions, [&](const std::string& extension) {
        return path.ends_with(extension);
    });
}

bool is_test_file(const Language& language, const TestFiles& test_files, std::string_view path) {
    if (!is_written_in(language, path) || matches_any_glob(test_files.exclude, path)) {
        return false;
    }
    return matches_any_glob(language.test_names, path) ||
           matches_any_glob(test_files.include, path);
}

}  // namespace specgate
