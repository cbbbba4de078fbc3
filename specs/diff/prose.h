// Counts the edits to a spec that speak only to its readers.
#pragma once

#include <cstddef>

#include "specs/model/api.h"

namespace specgate::inline specs {

// Descriptions, summaries, titles, tags and examples. One that has only moved does not count.
size_t count_prose_changes(const Api& before, const Api& after);

}  // namespace specgate::inline specs
