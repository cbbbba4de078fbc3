// Verdicts as JSON, in the format of schemas/verdict.schema.json.
#pragma once

#include <string>

#include "gate/verdict/verdict.h"
#include "support/json.h"

namespace specgate::inline gate {

Json loosening_to_json(const Loosening& loosening, const Policy& policy);
Json expectation_to_json(const ChangedExpectation& edit);

std::string verdict_to_json(const Verdict& verdict);

}  // namespace specgate::inline gate
