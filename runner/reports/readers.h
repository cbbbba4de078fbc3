// One reader for each format of report. Each gives nothing for a text of another format, and throws
// an Error with the line for one of its own that is damaged or cut off.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runner/reports/test_report.h"

namespace pugi {
class xml_node;
}

namespace specgate {

std::optional<TestReport> read_xml_report(const std::string& path, std::string_view text);
std::optional<TestReport> read_go_events(const std::string& path, std::string_view text);
std::optional<TestReport> read_ctrf(const std::string& path, std::string_view text);
std::optional<TestReport> read_tap(const std::string& path, std::string_view text);

// The two vocabularies of read_xml_report(). Each adds what a root element holds.
void add_junit_tests(pugi::xml_node root, TestReport& report);
void add_trx_tests(pugi::xml_node root, TestReport& report);

}  // namespace specgate
