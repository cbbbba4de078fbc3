// Verdicts as JSON, in the format of schemas/verdict.schema.json.
#pragma once

#include <string>

#include "gate/verdict.h"

namespace specgate {

std::string verdict_to_json(const Verdict& verdict);

}  // namespace specgate
