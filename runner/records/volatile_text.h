// Masks what differs from one run or checkout to the next, although the test is the same.
#pragma once

#include <string>
#include <string_view>

namespace specgate::inline runner {

// Stands for the folders of an absolute path.
constexpr std::string_view folder_mask = "<dir>";

// Puts <uuid>, <time>, <address>, <port>, <tmp> and <dir> in place of such values.
std::string mask_volatile(std::string_view text);

// For a line of a failure: those values, and places in source, durations, endpoints, process ids
// and $SPECGATE_SIDE.
std::string mask_incidental(std::string_view line);

// What looks made up for one run, but might be a test's result: a hash, a date, a measurement.
std::string mask_likely_random(std::string_view text);

// For an expression: its names, which a refactoring may change. Its literals stay.
std::string mask_names(std::string_view code);

// For the relative path of a report: all that looks random, and the number of a shard.
std::string mask_report_path(std::string_view path);

}  // namespace specgate::inline runner
