#include "runner/reports/dotnet.h"

#include <fmt/format.h>
#include <pugixml.hpp>

namespace specgate::inline runner {
namespace {

constexpr std::string_view separators = "/\\";

// TRX spells these names in one way, and NUnit and xUnit in another.
const char* text_of(pugi::xml_node failure, const char* name, const char* other_name) {
    return failure.child_value(failure.child(name).empty() ? other_name : name);
}

}  // namespace

std::string file_name_of(std::string_view path) {
    return std::string(path.substr(path.find_last_of(separators) + 1));
}

ReportedTest dotnet_test(std::string_view name, std::string_view assembly, pugi::xml_node failure) {
    const std::string_view folder = assembly.substr(0, assembly.find_last_of(separators));
    ReportedTest test{.name = std::string(name),
                      .variant = file_name_of(assembly),
                      .occurrence = {.project = folder == assembly ? "" : file_name_of(folder)},
                      .message = text_of(failure, "Message", "message")};
    if (!failure.empty()) {
        test.traces = {fmt::format("{}\n{}\n{}", failure.attribute("exception-type").value(),
                                   test.message, text_of(failure, "StackTrace", "stack-trace"))};
    }
    return test;
}

}  // namespace specgate::inline runner
