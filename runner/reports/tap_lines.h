// The kinds of line in the Test Anything Protocol.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "runner/reports/test_report.h"

namespace specgate::inline runner {

using TapLines = std::span<const std::string_view>;

struct TapPoint {
    ReportedTest test;
    bool has_own_failure = false;  // Its diagnostics say that its subtests are not the cause.
};

// "not ok 3 - name # TODO reason". A point without a name goes by its number, or else by `place`.
std::optional<TapPoint> read_tap_point(std::string_view line, size_t place);

// How many points "1..5" announces.
std::optional<size_t> read_tap_plan(std::string_view line);

// Adds what the lines after a point say about it. Returns how many of them are its YAML block.
size_t read_diagnostics(TapLines following, TapPoint& point);

}  // namespace specgate::inline runner
