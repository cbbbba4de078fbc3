// Reads a run record in one piece. That takes much memory, but can give the line of any fault.
#pragma once

#include <string>
#include <string_view>

#include "runner/records/run_record.h"

namespace specgate::inline runner {

// Checks it against the published schema. Throws an Error with the line.
RunRecord read_record_document(const std::string& path, std::string_view text);

}  // namespace specgate::inline runner
