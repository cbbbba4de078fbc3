// A checkout of one commit in a scratch folder, which leaves no trace.
#pragma once

#include "repository/git/git.h"
#include "support/files.h"

namespace specgate::inline repository {

class Worktree {
public:
    Worktree(const Repository& repository, const std::string& commit);
    ~Worktree();
    Worktree(const Worktree&) = delete;
    Worktree& operator=(const Worktree&) = delete;

    std::filesystem::path path() const { return scratch_.path() / repository_.root().filename(); }

private:
    void add(const std::string& commit) const;
    void remove() noexcept;

    const Repository& repository_;
    std::filesystem::path git_folder_;
    ScratchFolder scratch_;
};

// Removes the checkouts that killed gates have left, and git's entries for them.
void clear_abandoned_worktrees(const Repository& repository);

}  // namespace specgate::inline repository
