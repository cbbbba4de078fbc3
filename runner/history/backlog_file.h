// The backlog as JSON, in the format of schemas/backlog.schema.json.
#pragma once

#include <string>

#include "runner/history/backlog.h"

namespace specgate::inline runner {

// Ages are counted up to `now`.
std::string backlog_to_json(const Backlog& backlog, Moment now);

}  // namespace specgate::inline runner
