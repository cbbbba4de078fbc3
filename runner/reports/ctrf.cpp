// The Common Test Report Format.
#include <algorithm>
#include <cstdlib>

#include "runner/reports/readers.h"
#include "specs/documents/document.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

constexpr double max_count = 1'000'000;

// Some reporters write a number as text.
int count_in(Node node) {
    const double number = std::strtod(node.text().c_str(), nullptr);
    return number > 0 ? static_cast<int>(std::min(number, max_count)) : 0;
}

Status ctrf_status(Node test) {
    const std::string word = lowercase(test["status"].text());
    if (word == "pending" || word == "other") {
        return Status::skipped;
    }
    const std::optional<Status> status = status_named(word);
    if (!status) {
        (test["status"] ? test["status"] : test)
            .fail("a test's status must be passed, failed, skipped, pending or other");
    }
    return *status;
}

std::string message_in(Node test) {
    const Node text = test["message"].is_text() ? test["message"] : test["trace"];
    return text.is_text() ? text.text() : "";
}

// The message and the trace, or nothing if the message is all.
std::vector<std::string> traces_in(Node test) {
    if (!test["message"].is_text() || !test["trace"].is_text()) {
        return {};
    }
    return {test["message"].text() + "\n" + test["trace"].text()};
}

void count_retries(Node node, ReportedTest& test) {
    int failures = 0;
    for (const Node& attempt : node["retryAttempts"].items()) {
        if (attempt["status"].text() == "failed") {
            ++failures;
            test.message = test.message.empty() ? message_in(attempt) : test.message;
        }
    }
    const int retries = count_in(node["retries"]);
    const bool has_flaked = retries > 0 || failures > 0 || node["flaky"].flag_or(false);
    if (test.status == Status::flaky || (test.status == Status::passed && has_flaked)) {
        test.status = Status::flaky;
        test.attempts = 1 + std::max({retries, failures, 1});
        test.passes = 1;
    } else if (test.status == Status::failed) {
        test.attempts += retries;
    }
}

ReportedTest read_ctrf_test(Node node) {
    if (node["name"].text().empty()) {
        node.fail("this test has no name");
    }
    const Node suite = node["suite"];
    ReportedTest test{
        .groups = suite.is_list() ? suite.texts() : std::vector{suite.text()},
        .name = node["name"].text(),
        .position = {node["filePath"].text(), count_in(node["line"])},
        .variant = std::string(trim(node["browser"].text() + " " + node["device"].text())),
        .status = ctrf_status(node),
        .message = message_in(node),
        .traces = traces_in(node)};
    count_retries(node, test);
    return test;
}

}  // namespace

std::optional<TestReport> read_ctrf(const std::string& path, std::string_view text) {
    if (!trim(text).starts_with('{') || !contains(text, "\"results\"")) {
        return std::nullopt;
    }
    std::optional<Document> document;
    try {
        document.emplace(path, text);
    } catch (const Error& error) {
        throw Error(error.position(), "this report is cut off or damaged: " + error.reason());
    }
    const Node tests = document->root()["results"]["tests"];
    if (!tests) {
        return std::nullopt;
    }
    TestReport report;
    NameBudget budget(path, text);
    long long unlisted = count_in(document->root()["results"]["summary"]["failed"]);
    for (const Node& node : tests.items()) {
        const ReportedTest& test = report.tests.emplace_back(read_ctrf_test(node));
        budget.spend(size_of_name(test) + test.message.size());
        unlisted -= is_failure(test) ? test.attempts : 0;
    }
    add_unlisted_failures({}, unlisted, report);
    return report;
}

}  // namespace specgate::inline runner
