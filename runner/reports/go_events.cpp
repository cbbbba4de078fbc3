// The stream of events that `go test -json` writes, one to a line.
#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "runner/reports/go_package.h"
#include "runner/reports/readers.h"
#include "specs/documents/document.h"
#include "specs/documents/json_text.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline runner {
namespace {

using Packages = std::map<std::string, GoPackage>;

std::string field(const Json& event, const char* key) {
    const auto found = event.find(key);
    return found != event.end() && found->is_string() ? found->get<std::string>() : "";
}

bool is_result(std::string_view action) {
    return action == "pass" || action == "fail" || action == "skip";
}

// An import path may go on with the program that it was built for: "shop/cart [shop/cart.test]".
void add_build_event(const Json& event, Packages& packages) {
    const std::string path = field(event, "ImportPath");
    GoPackage& package = packages[path.substr(0, path.find(' '))];
    package.own.add_output(field(event, "Output"));
    if (field(event, "Action") == "build-fail") {
        package.fail_to_build();
    }
}

void add_event(const Json& event, Packages& packages) {
    const std::string action = field(event, "Action");
    const std::string name = field(event, "Test");
    GoPackage& package = packages[field(event, "Package")];
    GoTally& tally = name.empty() ? package.own : package.tests[name];
    if (action == "output") {
        tally.add_output(field(event, "Output"));
    } else if (action == "run" || action == "start") {
        tally.is_running = true;
        if (!name.empty()) {
            package.started.push_back(name);
        }
        package.own.is_running = package.own.is_running || event.contains("Time");
    } else if (name.empty() && is_result(action)) {
        package.end(action);
    } else if (is_result(action) || action == "bench") {
        tally.end(action == "bench" ? "pass" : action);
        package.has_failed_test = package.has_failed_test || action == "fail";
    }
}

// Before Go 1.24, a failed build is told in plain text: "FAIL\tshop/cart [build failed]".
bool tells_failed_build(std::string_view line) {
    return line.starts_with("FAIL\t") && line.ends_with(" failed]");
}

void add_plain_line(std::string_view line, Packages& packages) {
    if (tells_failed_build(line)) {
        line.remove_prefix(line.find('\t') + 1);
        packages[std::string(line.substr(0, line.find(' ')))].fail_to_build();
    }
}

bool is_event(std::string_view line) {
    return line.starts_with("{\"") && contains(line, "\"Action\":") && line.ends_with('}');
}

// A report in another format may hold a line of JSON that a test printed, such as an access policy.
bool is_mark_of_go(std::string_view line) {
    constexpr auto actions = std::to_array<std::string_view>(
        {"start", "run", "output", "pass", "fail", "skip", "bench", "build-output", "build-fail"});
    if (!is_event(trim(line))) {
        return tells_failed_build(line);
    }
    const std::optional<Json> event = parse_json(line);
    return !event || std::ranges::count(actions, field(*event, "Action")) > 0;
}

// Empty if the line is JSON within the limits.
std::string find_fault(std::string_view line) {
    try {
        const Document event("event.json", line);
        return "";
    } catch (const Error& error) {
        return " (" + error.reason() + ")";
    }
}

Packages read_packages(const std::string& path, const std::vector<std::string_view>& lines) {
    Packages packages;
    for (size_t index = 0; index < lines.size(); ++index) {
        const std::string_view line = trim(lines[index]);
        const std::optional<Json> event = is_event(line) ? parse_json(line) : std::nullopt;
        const bool is_last = index + 1 == lines.size();
        if (event) {
            (event->contains("ImportPath") ? add_build_event : add_event)(*event, packages);
        } else if (line.starts_with("{\"Time\":") || is_event(line) ||
                   (is_last && line.starts_with('{'))) {
            throw Error({path, static_cast<int>(index + 1)},
                        fmt::format("this event is cut off or damaged{}; run the tests again",
                                    find_fault(line)));
        } else {
            add_plain_line(line, packages);
        }
    }
    return packages;
}

ReportedTest test_of(const std::string& package, const std::string& name, const GoTally& tally) {
    const Status without_failure = tally.passes > 0 ? Status::passed : Status::skipped;
    const Status with_failure = tally.has_just_passed ? Status::flaky : Status::failed;
    const std::string complaints = tally.failures > 0 ? find_go_complaints(tally.message) : "";
    return {.groups = {package},
            .name = name,
            .status = tally.failures > 0 ? with_failure : without_failure,
            .failed_part = name.empty() ? FailedPart::suite : FailedPart::test,
            .runner = TestRunner::go,
            .attempts = std::max(tally.passes + tally.failures, 1),
            .passes = tally.passes,
            .message = tally.message,
            .traces = complaints.empty() ? std::vector<std::string>() : std::vector{complaints}};
}

bool has_running_test(const GoPackage& package) {
    return std::ranges::any_of(package.tests,
                               [](const auto& test) { return test.second.is_running; });
}

}  // namespace

std::optional<TestReport> read_go_events(const std::string& path, std::string_view text) {
    const std::vector<std::string_view> lines = lines_in(trim(text));
    if (!text.starts_with("{\"Time\":") && std::ranges::none_of(lines, is_mark_of_go)) {
        return std::nullopt;
    }
    Packages packages = read_packages(path, lines);
    const bool has_failed_build =
        std::ranges::any_of(packages, [](const auto& entry) { return entry.second.is_unbuilt; });

    TestReport report;
    for (auto& [name, package] : packages) {
        if (has_running_test(package)) {
            report.aborted = "the events end before the package " + name + " does";
            package.end("fail");
        } else if (package.own.is_running && !has_failed_build) {
            throw Error({path, static_cast<int>(lines.size())},
                        "this report is cut off: the package " + name + " has no result");
        }
        if (package.has_unfinished_test && report.aborted.empty()) {
            report.aborted = "a test of " + name +
                             " ended its program, which cut off those after it; mend that test";
        }
        for (const auto& [test, tally] : package.tests) {
            report.tests.push_back(test_of(name, test, tally));
        }
        if (package.own.failures > 0) {
            report.tests.push_back(test_of(name, "", package.own));
        }
    }
    return report;
}

}  // namespace specgate::inline runner
