// A short cut for the results that make up nearly all of a large record: those with nothing to tell
// but a name and a status.
#pragma once

#include <optional>
#include <string_view>

#include "runner/records/run_record.h"

namespace specgate::inline runner {

// `json` is one object. Returns false for any that is not both plain and valid.
bool read_plain_result(std::string_view json, Result& result);

// Reads sixteen hexadecimal digits.
std::optional<std::uint64_t> parse_digest(std::string_view text);

}  // namespace specgate::inline runner
