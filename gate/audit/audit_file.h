// Audits as JSON, in the format of schemas/audit.schema.json.
#pragma once

#include <string>

#include "gate/audit/audit.h"

namespace specgate::inline gate {

// "clean", "loosened" or "inconclusive".
std::string_view result_of(const Audit& audit);

std::string audit_to_json(const Audit& audit);

}  // namespace specgate::inline gate
