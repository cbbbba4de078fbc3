#include "runner/reports/junit_dialects.h"

#include <algorithm>
#include <array>

#include <pugixml.hpp>

#include "support/text.h"

namespace specgate::inline runner {
namespace {

std::string_view attribute(pugi::xml_node element, const char* name) {
    return element.attribute(name).value();
}

void fail(ReportedTest& test, FailedPart part, std::string message) {
    test.status = Status::failed;
    test.failed_part = part;
    test.message = std::move(message);
}

void take_output_for_message(pugi::xml_node element, ReportedTest& test) {
    if (const char* output = element.child_value("system-out"); !closing_lines(output).empty()) {
        test.message = output;
        test.is_message_output = true;
        test.traces.clear();
    }
}

void apply_pytest(pugi::xml_node element, ReportedTest& test) {
    const pugi::xml_node error = element.child("error");
    const std::string_view message = attribute(error, "message");
    if (message == "collection failure" || message == "internal error") {
        fail(test, FailedPart::suite, error.text().get());
        test.is_message_output = true;
    } else if (message.starts_with("failed on setup") || message == "test setup failure") {
        test.failed_part = FailedPart::start;
    } else if (test.groups.front() != "pytest") {
        return;
    }
    test.runner = TestRunner::pytest;
    test.groups = {test.groups.back()};
    test.position.line += test.position.line > 0 ? 1 : 0;  // pytest counts from 0.
}

// A test that is skipped and has no start time was never started. Where the suite's set-up chose to
// skip, an entry without a name says so.
void apply_googletest(pugi::xml_node element, ReportedTest& test) {
    if (attribute(element, "status").empty() || attribute(element, "result").empty()) {
        return;
    }
    test.runner = TestRunner::googletest;
    const std::string_view time = attribute(element, "timestamp");
    const bool has_started = !time.starts_with("1970-01-01") && !time.starts_with("1969-12-31");
    const pugi::xml_node last = element.parent().last_child();
    const bool is_by_choice = attribute(last, "name").empty() && !last.child("skipped").empty();
    if (attribute(element, "result") == "skipped" && !has_started && !is_by_choice) {
        fail(test, FailedPart::start, "GoogleTest did not start it: SetUpTestSuite failed");
    }
}

// CTest names the suite after the machine, and calls a test that it could not start skipped.
void apply_ctest(pugi::xml_node element, ReportedTest& test) {
    const std::string_view status = attribute(element, "status");
    const bool is_ctest =
        test.runner == TestRunner::other && test.groups.back() == test.name &&
        (status == "run" || status == "fail" || status == "notrun" || status == "disabled");
    if (!is_ctest) {
        return;
    }
    test.groups = {test.name};
    const bool is_by_choice =
        test.message.empty() || test.message.starts_with("SKIP_") || test.message == "Disabled";
    if (status == "notrun" && !is_by_choice) {
        // The stand-in of gtest_discover_tests() for all the tests of a program.
        const bool is_stand_in = contains(test.name, "_NOT_BUILT");
        fail(test, is_stand_in ? FailedPart::suite : FailedPart::start, "not run: " + test.message);
    } else if (status == "fail") {
        take_output_for_message(element, test);
    }
}

void apply_node(pugi::xml_node element, ReportedTest& test) {
    if (test.groups.back() != "test") {
        return;
    }
    test.groups.back().clear();
    if (attribute(element.child("skipped"), "type") == "todo") {
        test.status = Status::skipped;
    }
}

// Parallel runs number their suites: "rspec", "rspec2". The order is random, and so tells nothing.
void apply_rspec(pugi::xml_node /*element*/, ReportedTest& test) {
    const std::string& suite = test.groups.front();
    if (test.groups.size() > 1 &&
        suite.substr(0, suite.find_last_not_of("0123456789") + 1) == "rspec") {
        test.occurrence.index = test.occurrence.count = 1;
        test.groups.erase(test.groups.begin());
    }
}

// unittest-xml-reporting names the suite after its class and the time: "CartTest-20260131093000".
void apply_xmlrunner(pugi::xml_node /*element*/, ReportedTest& test) {
    const std::string& suite = test.groups.front();
    const size_t dash = suite.find_last_not_of("0123456789");
    if (dash != std::string::npos && suite.size() - dash == sizeof "20260131093000" &&
        suite.substr(0, dash + 1) == test.groups.back() + "-") {
        test.groups.erase(test.groups.begin());
    }
}

void apply_jvm(pugi::xml_node element, ReportedTest& test) {
    const pugi::xml_node suite = element.parent();
    const bool is_surefire =
        contains(attribute(suite, "xsi:noNamespaceSchemaLocation"), "surefire");
    if (is_surefire) {
        test.runner = TestRunner::jvm;
    }
}

// What runners call the entry that they make up for a failure outside any test.
constexpr auto stand_in_names = std::to_array<std::string_view>({
    "",                     // Surefire, GoogleTest
    "classMethod",          // Gradle
    "executionError",       // Gradle
    "initializationError",  // JUnit
    "TestMain",             // gotestsum
    "[build failed]",       // go-junit-report
    "[setup failed]",
    "setUpClass",  // unittest
    "setUpModule",
    "tearDownClass",
    "tearDownModule",
});

// The same, for part of a name or of a class name.
constexpr auto stand_in_marks = std::to_array<std::string_view>({
    "Test suite failed to run",  // Jest
    "Test execution failure",
    "\"before all\" hook",  // Mocha
    "\"before each\" hook",
    "\"after all\" hook",
    "\"after each\" hook",
    "unittest.loader._FailedTest",
});

bool is_stand_in(const ReportedTest& test) {
    const std::string& group = test.groups.back();
    const std::string_view name = std::string_view(test.name).substr(0, test.name.find(" ("));
    const auto is_marked = [&](std::string_view mark) {
        return contains(test.name, mark) || contains(group, mark);
    };
    // Vitest and node:test name the file that could not be loaded.
    const bool is_file = is_source_file(test.name) &&
                         (group == test.name || (group.empty() && test.message == "test failed"));
    return is_file || std::ranges::count(stand_in_names, name) > 0 ||
           std::ranges::any_of(stand_in_marks, is_marked);
}

}  // namespace

void apply_junit_dialects(pugi::xml_node element, ReportedTest& test) {
    for (const auto apply : {apply_pytest, apply_googletest, apply_jvm, apply_node, apply_ctest,
                             apply_rspec, apply_xmlrunner}) {
        apply(element, test);
    }
    if (is_failure(test) && is_stand_in(test)) {
        test.failed_part = FailedPart::suite;
    }
    if (test.status == Status::failed && test.message.empty()) {
        take_output_for_message(element, test);
    }
}

}  // namespace specgate::inline runner
