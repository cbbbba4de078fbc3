#include "assertions/language_table.h"

#include "assertions/interpreter/adapter.h"
#include "assertions/languages/dialect.h"
#include "assertions/python/adapter.h"

namespace specgate::inline assertions {

const std::vector<Language>& languages() {
    static const std::vector<Language> table = {
        {{".py"}, {"test*.py", "*_test.py"}, reading::python::read_suites},
        {{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"},
         {"*.test.*", "*.spec.*", "*-spec.*", "*_test.*", "*-test.*", "*.cy.*", "test.*",
          "__tests__", "test", "tests", "spec"},
         reading::read_suites,
         &reading::javascript::dialect},
        {{".go"}, {"*_test.go"}, reading::read_suites, &reading::go::dialect},
        {{".java"},
         {"*Test.*", "*Tests.*", "*IT.*", "**/src/test", "**/src/*Test"},
         reading::read_suites,
         &reading::java::dialect},
        {{".kt"},
         {"*Test.*", "*Tests.*", "*IT.*", "**/src/test", "**/src/*Test"},
         reading::read_suites,
         &reading::kotlin::dialect},
        {{".c", ".cc", ".cpp", ".cxx", ".h", ".hpp"},
         {"*_test.*", "*_tests.*", "*-test.*", "*_unittest.*", "*Test.*", "*Tests.*", "*.test.*",
          "test_*", "test", "tests", "unittests"},
         reading::read_suites,
         &reading::cpp::dialect},
        {{".rs"},
         {"tests", "tests.rs", "test.rs", "*_test.rs", "*_tests.rs"},
         reading::read_suites,
         &reading::rust::dialect},
        {{".cs"},
         {"*Test.cs", "*Tests.cs", "*Specs.cs", "*Tests", "*.Test", "test", "tests"},
         reading::read_suites,
         &reading::csharp::dialect},
        {{".rb"},
         {"*_spec.rb", "*_test.rb", "test_*.rb", "spec_*.rb"},
         reading::read_suites,
         &reading::ruby::dialect},
        {{".php", ".swift", ".scala", ".groovy", ".exs", ".dart", ".lua", ".clj", ".fs", ".vb",
          ".m", ".sh", ".bats"},
         {"*Test.*", "*Tests.*", "*Spec.*", "*Suite.*", "*_test.*", "*_spec.*", "*.bats"}},
    };
    return table;
}

}  // namespace specgate::inline assertions
