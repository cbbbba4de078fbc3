// The request that an assertion is about, and the status that its test expects of it.
#pragma once

#include <optional>

#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

// Those that show a path. Empty where the test names no operation.
Terms requests_behind(const AssertionMatch& match);

// Where the old test accepts exactly one.
std::optional<int> expected_status_of(const AssertionMatch& match);

// Whether the assertion is simply gone, as opposed to skipped, swallowed or retried.
bool is_dropped(const AssertionMatch& match);

}  // namespace specgate::inline loosening
