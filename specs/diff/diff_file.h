// A spec diff as JSON. schemas/diff.schema.json describes it.
#pragma once

#include <string>

#include "specs/diff/spec_diff.h"
#include "support/json.h"

namespace specgate::inline specs {

Json change_to_json(const SpecChange& change);

std::string diff_to_json(const SpecDiff& diff);

}  // namespace specgate::inline specs
