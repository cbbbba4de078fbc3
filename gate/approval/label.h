// The rules by which a pull request's label approves its findings.
#pragma once

#include <string>

#include "gate/verdict/verdict.h"
#include "repository/forge/ci_context.h"

namespace specgate::inline repository {
struct Change;
}

namespace specgate::inline gate {

// The reviewer's user name. Throws an Error that says why the findings are not approved.
std::string find_label_approver(CiContext job, const Change& change, const Verdict& verdict);

}  // namespace specgate::inline gate
