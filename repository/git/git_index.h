// A scratch copy of git's index, since even `git diff` writes to the index that it is given.
#pragma once

#include "repository/git/git.h"
#include "support/files.h"

namespace specgate::inline repository {

class IndexCopy {
public:
    IndexCopy(const Repository& repository, const std::filesystem::path& index);

    // As Repository::run().
    std::string run(std::vector<std::string> arguments, const std::string& input = "") const;

    // Takes off the marks assume-unchanged and skip-worktree, which keep git from looking at a
    // file. `listing` is from `git ls-files -z -v`. Returns whether there were any.
    bool clear_marks(const std::string& listing) const;

private:
    const Repository& repository_;
    ScratchFolder scratch_;
};

}  // namespace specgate::inline repository
