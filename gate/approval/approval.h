// Asks whether a person has approved a verdict's findings.
#pragma once

#include <string>

#include "gate/verdict/verdict.h"

namespace specgate::inline repository {
struct Change;
}

namespace specgate::inline gate {

// In the job of a pull request only its label counts; elsewhere the `offered` digest does,
// which may be empty. `change` is null where two records are compared.
Approval find_approval(const std::string& offered, const Change* change, const Verdict& verdict);

}  // namespace specgate::inline gate
