// CODEOWNERS lines, so that a person reads each change to what the gate goes by.
#pragma once

#include <string>
#include <vector>

#include "gate/init/survey.h"

namespace specgate::inline gate::setup {

// Throws an Error unless it is @user, @org/team or an e-mail address.
void require_owner(const std::string& owner);

// The file that the platform reads, if there is one; or else `usual`.
std::string code_owners_path(const Survey& survey, const std::string& usual);

// For each of the paths that `existing` does not name. Empty if it names all.
std::string code_owners_lines(const std::string& existing, const std::vector<std::string>& paths,
                              const std::vector<std::string>& owners);

}  // namespace specgate::inline gate::setup
