#include "runner/reports/go_package.h"

#include <utility>

#include <fmt/format.h>

#include "specs/schemas/pattern.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline runner {

void GoTally::add_output(std::string_view text) {
    constexpr size_t max_output = 262'144;
    const std::string_view line = trim(text);
    const bool is_framing = line.starts_with("=== ") || line.starts_with("--- ") ||
                            line == "PASS" || line == "FAIL" || line.starts_with("FAIL\t");
    const bool is_crash = text.starts_with("panic: ") || text.starts_with("goroutine ");
    output += is_framing || (output.size() > max_output && !is_crash) ? "" : text;
}

void GoTally::end(std::string_view action) {
    if (failures == 0 && action != "pass") {
        message = output;
    }
    passes += action == "pass" ? 1 : 0;
    failures += action == "fail" ? 1 : 0;
    has_just_passed = action == "pass";
    is_running = false;
    output.clear();
}

bool holds_go_panic(std::string_view output) {
    return contains(output, "\ngoroutine ") &&
           (output.starts_with("panic: ") || contains(output, "\npanic: "));
}

std::string find_go_complaints(std::string_view output) {
    static const Pattern entry(R"(^\s+\S+\.go:\d+: )");
    std::string complaints;
    bool is_in_entry = false;
    bool has_crashed = false;
    for (const std::string_view line : lines_in(output)) {
        is_in_entry = entry.matches(line) || (is_in_entry && indent_of(line) > 0);
        has_crashed =
            has_crashed || line.starts_with("panic: ") || line.starts_with("fatal error: ");
        if (is_in_entry || has_crashed) {
            complaints.append(line).append("\n");
        }
    }
    return complaints;
}

void GoPackage::end(std::string_view action) {
    for (const std::string& name : std::exchange(started, {})) {
        GoTally& test = tests.at(name);
        if (test.is_running && action == "fail") {
            // Any number may be running, so only the first gets a copy of the package's output.
            test.output = fmt::format("it never finished\n{}{}", test.output,
                                      has_unfinished_test ? "" : own.output);
            has_failed_test = has_unfinished_test = true;
        }
        if (test.is_running) {
            test.end(action);
        }
    }
    // A panic may be told after its test's result.
    has_unfinished_test = has_unfinished_test || (has_failed_test && holds_go_panic(own.output));
    own.end(has_failed_test || is_unbuilt ? "skip" : action);
    has_failed_test = false;
}

void GoPackage::fail_to_build() {
    if (!is_unbuilt) {
        own.output = "it could not be built\n" + own.output;
        own.end("fail");
    }
    is_unbuilt = true;
}

}  // namespace specgate::inline runner
