// The XML of NUnit 2, whose root is <test-results>, and of NUnit 3, whose root is <test-run>.
#include <algorithm>

#include <pugixml.hpp>

#include "runner/reports/dotnet.h"
#include "runner/reports/readers.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

std::string_view text_attribute(pugi::xml_node element, const char* name) {
    return element.attribute(name).value();
}

Status nunit_status(pugi::xml_node element) {
    const std::string_view result = text_attribute(element, "result");
    if (result == "Passed" || result == "Success" || result == "Warning") {
        return Status::passed;
    }
    if (result == "Skipped" || result == "Ignored" || result == "Inconclusive") {
        return text_attribute(element, "label") == "Invalid" ? Status::failed : Status::skipped;
    }
    // Before NUnit 2.5, there is no `result`.
    if (result.empty() && lowercase(text_attribute(element, "executed")) == "false") {
        return Status::skipped;
    }
    const bool is_success = result.empty() && element.attribute("success").as_bool(true);
    return is_success ? Status::passed : Status::failed;
}

ReportedTest read_nunit_test(pugi::xml_node element, std::string_view assembly) {
    const std::string_view full_name = text_attribute(element, "fullname");
    ReportedTest test = dotnet_test(full_name.empty() ? text_attribute(element, "name") : full_name,
                                    assembly, element.child("failure"));
    test.status = nunit_status(element);
    if (test.message.empty()) {
        test.message = element.child("reason").child_value("message");
    }
    if (text_attribute(element, "site") == "Parent" ||
        text_attribute(element, "label") == "Invalid" ||
        text_attribute(element, "result") == "NotRunnable") {
        test.failed_part = FailedPart::start;
    }
    return test;
}

// Returns how many failures it added. A suite counts only for a failure that is its own.
long long add_suite(pugi::xml_node suite, std::string_view assembly, NameBudget& budget,
                    TestReport& report) {
    if (text_attribute(suite, "type") == "Assembly") {
        assembly = text_attribute(suite, suite.attribute("fullname").empty() ? "name" : "fullname");
    }
    long long failures = 0;
    const pugi::xml_node results = suite.child("results");
    for (const pugi::xml_node child : (results.empty() ? suite : results).children()) {
        if (child.name() == std::string_view("test-case")) {
            budget.spend(report.tests.emplace_back(read_nunit_test(child, assembly)));
            failures += is_failure(report.tests.back()) ? 1 : 0;
        } else if (child.name() == std::string_view("test-suite")) {
            failures += add_suite(child, assembly, budget, report);
        }
    }
    const bool is_own = failures == 0 || text_attribute(suite, "site") == "TearDown";
    if (is_own && nunit_status(suite) == Status::failed) {
        ReportedTest failure = read_nunit_test(suite, assembly);
        failure.failed_part = FailedPart::suite;
        budget.spend(report.tests.emplace_back(std::move(failure)));
        ++failures;
    }
    return failures;
}

}  // namespace

TestReport read_nunit(pugi::xml_node root, NameBudget& budget) {
    TestReport report;
    const long long listed = add_suite(root, "", budget, report);
    add_unlisted_failures({}, total_of(root, {"failed", "failures", "errors"}) - listed, report);
    if (text_attribute(root, "label") == "Cancelled") {
        report.aborted = "the test run was cancelled";
    }
    return report;
}

}  // namespace specgate::inline runner
