#include "runner/reports/junit_outcome.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "support/text.h"

namespace specgate::inline runner {
namespace {

// Surefire keeps the text of a rerun one level down.
std::string body_of(pugi::xml_node problem) {
    std::string body = problem.child_value("stackTrace");
    for (const pugi::xml_node child : problem.children()) {
        body += child.value();
    }
    return body;
}

std::string problem_message(pugi::xml_node problem) {
    if (const char* message = problem.attribute("message").value();
        !opening_lines(message).empty()) {
        return message;
    }
    const std::string body = body_of(problem);
    return opening_lines(body).empty() ? problem.attribute("type").value() : body;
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

}  // namespace

void add_junit_failure(pugi::xml_node failure, ReportedTest& test) {
    test.message += (test.message.empty() ? "" : "\n") + problem_message(failure);
    test.traces.push_back(fmt::format("{}\n{}\n{}", failure.attribute("type").value(),
                                      failure.attribute("message").value(), body_of(failure)));
}

int read_junit_outcome(pugi::xml_node element, ReportedTest& test) {
    std::vector<pugi::xml_node> flakes;
    int reruns = 0;
    for (const pugi::xml_node child : element.children()) {
        const std::string_view name = child.name();
        if (name == "failure" || name == "error") {
            add_junit_failure(child, test);
        } else if (name == "flakyFailure" || name == "flakyError") {
            flakes.push_back(child);
        } else if (name == "rerunFailure" || name == "rerunError") {
            ++reruns;
        }
    }
    const int retries = reruns + static_cast<int>(flakes.size());
    test.status = declared_status(element);
    test.attempts += retries;
    if (!test.traces.empty() || reruns > 0 || test.status == Status::failed) {
        test.status = Status::failed;
        return std::max(static_cast<int>(test.traces.size()), 1) + retries;
    }
    if (!flakes.empty()) {
        test.status = Status::flaky;
        test.passes = 1;
        add_junit_failure(flakes.front(), test);
    } else if (const pugi::xml_node skipped = element.child("skipped")) {
        test.status = Status::skipped;
        test.message = problem_message(skipped);
    }
    return retries;
}

}  // namespace specgate::inline runner
