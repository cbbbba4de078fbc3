// JUnit XML, as far as its dialects agree. The totals in its headers are often wrong, and unused.
#include <algorithm>
#include <set>

#include <pugixml.hpp>

#include "runner/reports/junit_dialects.h"
#include "runner/reports/readers.h"
#include "support/text.h"

namespace specgate {
namespace {

bool is_named(pugi::xml_node node, std::string_view first, std::string_view second) {
    return node.name() == first || node.name() == second;
}

// Surefire keeps the text of a rerun one level down.
std::string message_of(pugi::xml_node problem) {
    const pugi::xml_node trace = problem.child("stackTrace");
    for (const char* text : {problem.attribute("message").value(), problem.text().get(),
                             trace.text().get(), problem.attribute("type").value()}) {
        if (std::string message = opening_lines(text); !message.empty()) {
            return message;
        }
    }
    return "";
}

// Some runners say it in an attribute alone.
Status declared_status(pugi::xml_node test) {
    static const std::set<std::string> failed{"error",  "errored", "fail",
                                              "failed", "failure", "timeout"};
    static const std::set<std::string> skipped{"disabled", "ignored", "notrun",    "pending",
                                               "skip",     "skipped", "suppressed"};
    for (const char* key : {"status", "result"}) {
        const std::string word = lowercase(test.attribute(key).value());
        if (failed.contains(word)) {
            return Status::failed;
        }
        if (skipped.contains(word)) {
            return Status::skipped;
        }
    }
    return Status::passed;
}

void read_outcome(pugi::xml_node element, ReportedTest& test) {
    std::vector<std::string> failures;
    std::vector<std::string> flakes;
    int reruns = 0;
    for (const pugi::xml_node child : element.children()) {
        if (is_named(child, "failure", "error")) {
            failures.push_back(message_of(child));
        } else if (is_named(child, "flakyFailure", "flakyError")) {
            flakes.push_back(message_of(child));
        } else if (is_named(child, "rerunFailure", "rerunError")) {
            ++reruns;
        }
    }
    test.status = declared_status(element);
    test.attempts += reruns + static_cast<int>(flakes.size());
    if (!failures.empty() || reruns > 0 || test.status == Status::failed) {
        test.status = Status::failed;
        test.message = opening_lines(join(failures, "\n"));
    } else if (!flakes.empty()) {
        test.status = Status::flaky;
        test.passes = 1;
        test.message = flakes.front();
    } else if (const pugi::xml_node skipped = element.child("skipped")) {
        test.status = Status::skipped;
        test.message = message_of(skipped);
    }
}

ReportedTest read_case(pugi::xml_node element, const std::vector<std::string>& suites,
                       pugi::xml_attribute suite_file) {
    const pugi::xml_attribute own_file = element.attribute("file");
    const pugi::xml_attribute file = own_file.empty() ? suite_file : own_file;
    ReportedTest test{.name = element.attribute("name").value(),
                      .position = {file.value(), std::max(element.attribute("line").as_int(), 0)}};
    test.groups.reserve(suites.size() + 1);
    test.groups.assign(suites.begin(), suites.end());
    test.groups.emplace_back(element.attribute("classname").value());
    read_outcome(element, test);
    apply_junit_dialects(element, test);
    if (test.status == Status::failed && test.message.empty()) {
        test.message = closing_lines(element.child("system-out").text().get());
    }
    return test;
}

void add_suite(pugi::xml_node suite, std::vector<std::string> path, TestReport& report) {
    if (suite.name() == std::string_view("testsuite")) {
        path.emplace_back(suite.attribute("name").value());
    }
    const pugi::xml_attribute file = suite.attribute("file");
    for (const pugi::xml_node child : suite.children()) {
        if (child.name() == std::string_view("testcase")) {
            report.tests.push_back(read_case(child, path, file));
        } else if (is_named(child, "testsuite", "testsuites")) {
            add_suite(child, path, report);
        } else if (is_named(child, "failure", "error")) {
            report.tests.push_back({.groups = path,
                                    .status = Status::failed,
                                    .failed_part = FailedPart::suite,
                                    .message = message_of(child)});
        }
    }
}

// Unless told otherwise, pytest runs nothing once a file could not be collected.
bool has_stopped_at_collection(const TestReport& report) {
    const auto is_collected = [](const ReportedTest& test) {
        return test.status != Status::skipped &&
               (test.runner != TestRunner::pytest || test.failed_part != FailedPart::suite);
    };
    return std::ranges::none_of(report.tests, is_collected) &&
           std::ranges::count(report.tests, FailedPart::suite, &ReportedTest::failed_part) > 0;
}

}  // namespace

TestReport read_junit(pugi::xml_node root) {
    TestReport report;
    add_suite(root, {}, report);
    if (has_stopped_at_collection(report)) {
        report.aborted =
            "pytest could not collect its tests, and ran none; with "
            "--continue-on-collection-errors it runs the others";
    }
    return report;
}

}  // namespace specgate
