// JUnit XML, as far as its dialects agree.
#include <algorithm>
#include <set>

#include <pugixml.hpp>

#include "runner/reports/junit_dialects.h"
#include "runner/reports/junit_outcome.h"
#include "runner/reports/readers.h"

namespace specgate::inline runner {
namespace {

// `hostname` is mostly the machine, which says nothing of a test. Where it differs within one
// report, it is the project, as in Playwright's.
bool names_projects(pugi::xml_node root) {
    std::set<std::string_view> names;
    for (const pugi::xml_node suite : root.children("testsuite")) {
        names.insert(suite.attribute("hostname").value());
    }
    return names.size() > 1;
}

class JunitReader {
public:
    JunitReader(pugi::xml_node root, NameBudget& budget)
        : budget_(budget), has_projects_(names_projects(root)) {
        add_suite(root, "");
    }

    TestReport take_report() { return std::move(report_); }

private:
    // These return how many failures they account for.
    long long add_suite(pugi::xml_node suite, const char* outer_project) {
        const bool is_named = suite.name() == std::string_view("testsuite");
        if (is_named) {
            path_.emplace_back(suite.attribute("name").value());
        }
        const char* project =
            has_projects_ ? suite.attribute("hostname").as_string(outer_project) : "";
        const char* file = suite.attribute("file").value();
        long long listed = 0;
        for (const pugi::xml_node child : suite.children()) {
            const std::string_view name = child.name();
            if (name == "testcase") {
                listed += add_case(child, file, project);
            } else if (name == "testsuite" || name == "testsuites") {
                listed += add_suite(child, project);
            } else if (name == "failure" || name == "error") {
                listed += add_suite_failure(child);
            }
        }
        const long long declared = total_of(suite, {"failures", "errors"});
        if (declared > listed) {
            add_unlisted_failures(path_, declared - listed, report_);
            budget_.spend(report_.tests.back());
        }
        path_.resize(path_.size() - (is_named ? 1 : 0));
        return std::max(declared, listed);
    }

    int add_case(pugi::xml_node element, const char* suite_file, const char* project) {
        ReportedTest& test = report_.tests.emplace_back();
        test.name = element.attribute("name").value();
        test.position = {element.attribute("file").as_string(suite_file),
                         std::max(element.attribute("line").as_int(), 0)};
        test.occurrence.project = project;
        test.groups.reserve(path_.size() + 1);
        test.groups.assign(path_.begin(), path_.end());
        test.groups.emplace_back(element.attribute("classname").value());
        budget_.spend(test);
        const int failures = read_junit_outcome(element, test);
        apply_junit_dialects(element, test);
        return std::max(failures, is_failure(test) ? 1 : 0);
    }

    int add_suite_failure(pugi::xml_node failure) {
        ReportedTest test{
            .groups = path_, .status = Status::failed, .failed_part = FailedPart::suite};
        add_junit_failure(failure, test);
        budget_.spend(report_.tests.emplace_back(std::move(test)));
        return 1;
    }

    NameBudget& budget_;
    bool has_projects_;
    std::vector<std::string> path_;  // The names of the suites that are open.
    TestReport report_;
};

// pytest lists a test again for a failed tear-down, a subtest or a rerun. The worst entry counts.
void join_entries_of_pytest(TestReport& report) {
    std::deque<ReportedTest> tests;
    for (; !report.tests.empty(); report.tests.pop_front()) {
        ReportedTest& entry = report.tests.front();
        ReportedTest* last = tests.empty() ? nullptr : &tests.back();
        if (last == nullptr || entry.runner != TestRunner::pytest || last->name != entry.name ||
            last->groups != entry.groups || last->occurrence.project != entry.occurrence.project) {
            tests.push_back(std::move(entry));
        } else if (is_failure(*last)) {
            std::ranges::move(entry.traces, std::back_inserter(last->traces));
        } else if (entry.status != Status::skipped) {
            *last = std::move(entry);
        }
    }
    report.tests = std::move(tests);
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

TestReport read_junit(pugi::xml_node root, NameBudget& budget) {
    TestReport report = JunitReader(root, budget).take_report();
    join_entries_of_pytest(report);
    if (has_stopped_at_collection(report)) {
        report.aborted =
            "pytest could not collect its tests, and ran none; with "
            "--continue-on-collection-errors it runs the others";
    }
    return report;
}

}  // namespace specgate::inline runner
