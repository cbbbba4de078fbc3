// What the gate can see of submodules: their files count as the repository's own, as long as the
// submodule is checked out and its clone has the commit. Nothing is ever fetched.
#pragma once

#include <string>
#include <vector>

#include "repository/git/change.h"

namespace specgate::inline repository {

// Gives a fresh checkout of `commit` the files of its submodules, from the user's clones.
void check_out_submodules(const Repository& repository, const std::string& commit,
                          const std::filesystem::path& checkout);

// A note for each changed submodule that is not checked out. Throws an Error for one whose clone
// lacks a commit that the change is about.
std::vector<std::string> check_submodules(const Change& change);

}  // namespace specgate::inline repository
