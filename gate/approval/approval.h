// Asks whether a person has approved a verdict's findings, and lets them pass if so.
#pragma once

#include <string>

#include "gate/verdict/verdict.h"

namespace specgate::inline repository {
struct Change;
}

namespace specgate::inline gate {

// In the job of a pull request only its label counts; elsewhere, `digest`, which may be empty.
// `change` is null where two records are compared.
void settle_approval(const std::string& digest, const Change* change, Verdict& verdict);

}  // namespace specgate::inline gate
