// What the reports of .NET have in common.
#pragma once

#include <string>
#include <string_view>

#include "runner/reports/test_report.h"

namespace pugi {
class xml_node;
}

namespace specgate::inline runner {

// "Shop.dll" for "C:\shop\bin\Debug\net8.0\Shop.dll".
std::string file_name_of(std::string_view path);

// A test of the assembly at a path, whose folder names its target framework. `failure` holds a
// message and a stack trace, or is empty.
ReportedTest dotnet_test(std::string_view name, std::string_view assembly, pugi::xml_node failure);

}  // namespace specgate::inline runner
