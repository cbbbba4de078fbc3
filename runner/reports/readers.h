// One reader for each format of report. Each gives nothing for a text of another format, and throws
// an Error with the line for one of its own that is damaged or cut off.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "runner/reports/name_budget.h"
#include "runner/reports/test_report.h"

namespace pugi {
class xml_node;
}

namespace specgate::inline runner {

// Of XML elements and of subtests. docs/reference/limits.md states it for users.
constexpr int max_report_depth = 256;

std::optional<TestReport> read_xml_report(const std::string& path, std::string_view text);
std::optional<TestReport> read_go_events(const std::string& path, std::string_view text);
std::optional<TestReport> read_ctrf(const std::string& path, std::string_view text);
std::optional<TestReport> read_tap(const std::string& path, std::string_view text);

// The vocabularies of read_xml_report().
TestReport read_junit(pugi::xml_node root, NameBudget& budget);
TestReport read_nunit(pugi::xml_node root, NameBudget& budget);
TestReport read_trx(pugi::xml_node root, NameBudget& budget);
TestReport read_xunit(pugi::xml_node root, NameBudget& budget);

// The sum of these attributes. One that is absent or no count adds nothing.
long long total_of(pugi::xml_node element, std::initializer_list<const char*> names);

}  // namespace specgate::inline runner
