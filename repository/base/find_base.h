// Chooses the revision that a change is compared with.
#pragma once

#include <string>

#include "repository/git/git.h"

namespace specgate::inline repository {

struct ChosenBase {
    std::string revision;
    std::string note;  // Which it is and why, unless the user named it.
};

// Takes `named`; if that is empty, the CI job's target, or else the default branch. Where the
// clone lacks what it takes, the Error gives the command that fetches it.
ChosenBase choose_base(const Repository& repository, const std::string& named);

// Its name, such as "main". Empty if it cannot be told.
std::string find_default_branch(const Repository& repository);

}  // namespace specgate::inline repository
