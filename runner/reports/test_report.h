// What another runner's report says, whatever its format.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runner/records/run_record.h"

namespace specgate::inline runner {

// What it was that failed.
enum class FailedPart {
    test,
    start,  // The test could not start: its fixture failed, or its program is missing.
    suite,  // No test, but what is around them: collection, a build, a hook.
};

// The runners that have a way of their own to name a test on the command line.
enum class TestRunner { other, pytest, googletest, jvm, go, tap };

// Its texts are whole. They are shortened only once their secrets are hidden.
struct ReportedTest {
    std::vector<std::string> groups;  // Its suites, class or package, the outermost first.
    std::string name;                 // May be empty, for a failure of the innermost group.
    Position position;                // In the source, if the report tells.
    std::string variant;              // What else may tell it from a namesake, such as a browser.
    Occurrence occurrence;

    Status status = Status::passed;
    FailedPart failed_part = FailedPart::test;
    TestRunner runner = TestRunner::other;
    int attempts = 1;
    int passes = 0;  // How many of a flaky test's attempts passed.

    bool is_message_output = false;   // The message is all that it printed, so its end tells most.
    std::string message;              // Why it failed or was skipped.
    std::vector<std::string> traces;  // Each failure in full, where the message is not all.
};

struct TestReport {
    std::deque<ReportedTest> tests;
    std::string aborted;  // Why tests may be missing from it; empty if none is known to be.
};

bool is_failure(const ReportedTest& test);

void add_report(TestReport report, std::optional<TestReport>& all);

// Gives each test of one file its place among those of its name, unless it has one.
void count_occurrences(TestReport& report);

// Adds a failure around the tests of `groups`, if `count` is above 0. That is how many more
// failures their totals declare than the report lists.
void add_unlisted_failures(std::vector<std::string> groups, long long count, TestReport& report);

// Whether the text looks like the name of a file of code, such as "cart.test.js".
bool is_source_file(std::string_view text);

std::string without_colours(std::string_view text);

// The first or the last few lines that say something: no colours, blank lines or stack frames.
std::string opening_lines(std::string_view output);
std::string closing_lines(std::string_view output);

}  // namespace specgate::inline runner
