// Visual Studio's test results, as `dotnet test --logger trx` writes them.
#include <algorithm>
#include <unordered_map>

#include <pugixml.hpp>

#include "runner/reports/dotnet.h"
#include "runner/reports/readers.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

using Methods = std::unordered_map<std::string_view, pugi::xml_node>;  // By the test's id.

// An outcome that is left out stands for "Error".
Status trx_status(std::string_view outcome) {
    if (outcome == "Passed" || outcome == "PassedButRunAborted" || outcome == "Completed" ||
        outcome == "Warning") {
        return Status::passed;
    }
    const bool is_skipped =
        outcome == "NotExecuted" || outcome == "Inconclusive" || outcome == "Pending";
    return is_skipped ? Status::skipped : Status::failed;
}

ReportedTest read_result(pugi::xml_node result, const Methods& methods) {
    const auto found = methods.find(result.attribute("testId").value());
    const pugi::xml_node method = found == methods.end() ? pugi::xml_node() : found->second;

    // A class name may go on with its assembly's name and version.
    const std::string_view class_name = method.attribute("className").value();
    const std::string_view outcome = result.attribute("outcome").value();
    ReportedTest test =
        dotnet_test(result.attribute("testName").value(), method.attribute("codeBase").value(),
                    result.first_element_by_path("Output/ErrorInfo"));
    test.groups = {std::string(class_name.substr(0, class_name.find(", ")))};
    test.status = trx_status(outcome);
    test.failed_part = outcome == "NotRunnable" ? FailedPart::start : FailedPart::test;
    return test;
}

// Returns how many failed. A result that holds others counts only if it fails without them.
long long add_results(pugi::xml_node list, const Methods& methods, NameBudget& budget,
                      TestReport& report) {
    long long failures = 0;
    for (const pugi::xml_node result : list.children()) {
        if (result.type() != pugi::node_element) {
            continue;
        }
        ReportedTest test = read_result(result, methods);
        const pugi::xml_node inner = result.child("InnerResults");
        budget.spend(test);
        const long long inner_failures = add_results(inner, methods, budget, report);
        failures += inner_failures + (is_failure(test) ? 1 : 0);
        if (inner.first_child().empty()) {
            report.tests.push_back(std::move(test));
        } else if (is_failure(test) && inner_failures == 0) {
            test.failed_part = FailedPart::suite;
            report.tests.push_back(std::move(test));
        }
    }
    return failures;
}

std::string errors_of(pugi::xml_node summary) {
    std::string errors;
    for (const pugi::xml_node info : summary.child("RunInfos").children("RunInfo")) {
        // xUnit repeats each failed test here.
        const std::string text = info.child_value("Text");
        if (trx_status(info.attribute("outcome").value()) == Status::failed &&
            !contains(text, "[FAIL]")) {
            errors += text + "\n";
        }
    }
    return errors;
}

}  // namespace

TestReport read_trx(pugi::xml_node root, NameBudget& budget) {
    Methods methods;
    for (const pugi::xml_node test : root.child("TestDefinitions").children()) {
        methods[test.attribute("id").value()] = test.child("TestMethod");
    }
    TestReport report;
    const long long failures = add_results(root.child("Results"), methods, budget, report);

    const pugi::xml_node summary = root.child("ResultSummary");
    const std::string outcome = summary.attribute("outcome").value();
    const std::string errors = errors_of(summary);
    const bool is_aborted =
        outcome == "Aborted" || outcome == "Timeout" || contains(errors, "test run was aborted");
    const bool is_unexplained =
        failures == 0 && (outcome == "Error" || (outcome == "Failed" && !errors.empty()));
    if (is_aborted || is_unexplained) {
        report.tests.push_back({.name = "the test run",
                                .status = Status::failed,
                                .failed_part = FailedPart::suite,
                                .message = errors.empty() ? outcome : errors});
    } else {
        const long long declared =
            total_of(summary.child("Counters"), {"failed", "error", "timeout", "aborted"});
        add_unlisted_failures({}, declared - failures, report);
    }
    if (is_aborted) {
        report.aborted = "the test run was aborted";
    }
    return report;
}

}  // namespace specgate::inline runner
