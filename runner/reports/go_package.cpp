#include "runner/reports/go_package.h"

#include <utility>

#include <fmt/core.h>

#include "runner/reports/test_report.h"
#include "support/text.h"

namespace specgate {

void GoTally::add_output(std::string_view text) {
    constexpr size_t max_output = 16'384;
    const std::string_view line = trim(text);
    const bool is_framing = line.starts_with("=== ") || line.starts_with("--- ") ||
                            line == "PASS" || line == "FAIL" || line.starts_with("FAIL\t");
    output += is_framing || output.size() > max_output ? "" : text;
}

void GoTally::end(std::string_view action) {
    if (failures == 0 && action != "pass") {
        message = opening_lines(output);
    }
    passes += action == "pass" ? 1 : 0;
    failures += action == "fail" ? 1 : 0;
    has_just_passed = action == "pass";
    is_running = false;
    output.clear();
}

void GoPackage::end(std::string_view action) {
    for (const std::string& name : std::exchange(started, {})) {
        GoTally& test = tests.at(name);
        if (test.is_running && action == "fail") {
            test.output = fmt::format("it never finished\n{}{}", test.output, own.output);
            has_failed_test = true;
        }
        if (test.is_running) {
            test.end(action);
        }
    }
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

}  // namespace specgate
