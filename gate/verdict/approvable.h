// The findings that a person may let pass, and the digest that names exactly them.
#pragma once

#include <string>
#include <vector>

#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

// One text for each that blocks, sorted. None holds a line number, so an edit elsewhere keeps it.
std::vector<std::string> approvable_findings(const Verdict& verdict);

// From SHA-256, since an author must not be able to make other findings with the same digest.
std::string digest_of_findings(const std::vector<std::string>& findings);

// If a person has given the approval, the approvable findings no longer block.
Verdict with_approval(Verdict verdict, Approval approval);

}  // namespace specgate::inline gate
