// The XML of xUnit.net, whose root is <assemblies> or one <assembly>.
#include <pugixml.hpp>

#include "runner/reports/dotnet.h"
#include "runner/reports/readers.h"

namespace specgate::inline runner {
namespace {

Status xunit_status(std::string_view result) {
    if (result == "Pass") {
        return Status::passed;
    }
    return result == "Skip" || result == "NotRun" ? Status::skipped : Status::failed;
}

// `element` is a <test>, or an <error> outside any test.
ReportedTest read_xunit_test(pugi::xml_node element, pugi::xml_node assembly) {
    ReportedTest test = dotnet_test(element.attribute("name").value(),
                                    assembly.attribute("name").value(), element.child("failure"));
    test.status = xunit_status(element.attribute("result").value());
    if (test.status == Status::skipped) {
        test.message = element.child_value("reason");
    }
    if (const pugi::xml_attribute framework = assembly.attribute("target-framework")) {
        test.occurrence.project = framework.value();
    }
    if (element.name() == std::string_view("error")) {
        test.groups = {std::move(test.name)};
        test.name = element.attribute("type").value();
        test.failed_part = FailedPart::suite;
    }
    return test;
}

void add_assembly(pugi::xml_node assembly, NameBudget& budget, TestReport& report) {
    long long unlisted = total_of(assembly, {"failed", "errors"});
    // The tests are in <collection>s, or in <class>es before xUnit 2. Errors are in <errors>.
    for (const pugi::xml_node list : assembly.children()) {
        for (const pugi::xml_node child : list.children()) {
            if (const std::string_view name = child.name(); name == "test" || name == "error") {
                budget.spend(report.tests.emplace_back(read_xunit_test(child, assembly)));
                unlisted -= is_failure(report.tests.back()) ? 1 : 0;
            }
        }
    }
    add_unlisted_failures({file_name_of(assembly.attribute("name").value())}, unlisted, report);
}

}  // namespace

TestReport read_xunit(pugi::xml_node root, NameBudget& budget) {
    TestReport report;
    if (root.name() == std::string_view("assembly")) {
        add_assembly(root, budget, report);
    }
    for (const pugi::xml_node assembly : root.children("assembly")) {
        add_assembly(assembly, budget, report);
    }
    return report;
}

}  // namespace specgate::inline runner
