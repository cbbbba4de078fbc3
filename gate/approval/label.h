// The rules by which a pull request's label approves its findings.
#pragma once

#include <string>
#include <vector>

#include "gate/verdict/verdict.h"
#include "repository/forge/ci_context.h"

namespace specgate::inline repository {
struct Change;
}

namespace specgate::inline gate {

// Gives the name of the reviewer who approved `findings`, which are some or all of the verdict's,
// on the job's pull request. Throws an Error that says why they are not approved.
std::string find_label_approver(const CiContext& job, const Change& change, const Verdict& verdict,
                                const std::vector<std::string>& findings);

// The approvable findings that the files of two commits show, by the rules of `change`'s target.
std::vector<std::string> findings_between(const Change& change, const std::string& base,
                                          const std::string& commit);

}  // namespace specgate::inline gate
