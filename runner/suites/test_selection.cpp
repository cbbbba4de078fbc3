#include "runner/suites/test_selection.h"

#include <set>

#include "support/text.h"

namespace specgate::inline runner {
namespace {

// The report has "tests.test_cart.TestTotals", and only the disk tells where the module ends.
std::string pytest_node_id(const ReportedTest& test, const std::filesystem::path& folder) {
    std::string module = replace_all(test.groups.back(), ".", "/");
    std::string inner = "::" + test.name;
    std::error_code absent;
    for (size_t slash = 0; !std::filesystem::exists(folder / (module + ".py"), absent) &&
                           (slash = module.rfind('/')) != std::string::npos;) {
        inner.insert(0, "::" + module.substr(slash + 1));
        module.resize(slash);
    }
    return module + ".py" + inner;
}

std::string argument_for(const ReportedTest& test, const std::filesystem::path& folder) {
    switch (test.runner) {
        case TestRunner::pytest: return pytest_node_id(test, folder);
        case TestRunner::googletest: return test.groups.back() + "." + test.name;
        case TestRunner::jvm:
            return test.groups.back() + "#" + test.name.substr(0, test.name.find_first_of("(["));
        // Go splits a pattern at each slash, so a subtest is run with its siblings.
        case TestRunner::go: return test.name.substr(0, test.name.find('/'));
        default: return test.name;
    }
}

std::string pattern_for(std::vector<std::string> names, TestRunner runner) {
    if (runner == TestRunner::googletest || runner == TestRunner::jvm) {
        return join(names, runner == TestRunner::jvm ? "," : ":");
    }
    for (std::string& name : names) {
        name = regex_quote(name);
    }
    return "^(" + join(names, "|") + ")$";
}

}  // namespace

std::string regex_quote(std::string_view text) {
    constexpr std::string_view special = R"(\^$.|?*+()[]{})";
    std::string quoted;
    for (const char letter : text) {
        quoted += special.find(letter) == std::string_view::npos ? "" : "\\";
        quoted += letter;
    }
    return quoted;
}

TestSelection selection_of(const std::vector<const ReportedTest*>& tests,
                           const std::filesystem::path& folder) {
    std::set<std::string> unique;
    for (const ReportedTest* test : tests) {
        unique.insert(argument_for(*test, folder));
    }
    const std::vector<std::string> arguments(unique.begin(), unique.end());
    return {arguments, pattern_for(arguments, tests.front()->runner)};
}

}  // namespace specgate::inline runner
