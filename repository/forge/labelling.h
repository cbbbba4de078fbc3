// Who set a pull request's label, and what the pull request held at that moment.
#pragma once

#include <optional>
#include <string>

#include "repository/forge/ci_context.h"

namespace specgate::inline repository {

// All of it goes by the forge's own clock: a commit's dates are whatever its author wrote.
struct Labelling {
    std::string author;
    std::string head;  // The pull request's latest commit.
    std::string setter;
    std::string target_branch;  // As it is now.

    std::string seen_commit;  // Its head when the label was set. Empty if that cannot be told.
    std::string seen_base;    // Its merge base then, where the forge knows that it has changed.
    std::string doubt;        // Why it cannot be told.
};

// Nothing if the label is not set now. Throws an Error if the forge does not answer.
std::optional<Labelling> find_labelling(const CiContext& job, const std::string& label);

}  // namespace specgate::inline repository
