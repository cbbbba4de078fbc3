// Which commits an audit looks at.
#pragma once

#include <string>
#include <vector>

#include "repository/git/git.h"

namespace specgate::inline repository {

struct CommitChoice {
    std::string range;  // As `git log` takes it; empty for HEAD.
    int count = 0;      // 0 for all of a range, or the last few of one revision.
    bool follows_first_parents = false;
};

struct Commit {
    std::string id;
    std::vector<std::string> parents;
    std::string date;
    std::string subject;
};

// The newest first. Throws an Error for a range that git does not know.
std::vector<Commit> list_commits(const Repository& repository, const CommitChoice& choice);

// Along first parents from `revision`, the last `count` that changed a file. None if that is a
// tree.
std::vector<Commit> last_commits_to(const Repository& repository, const std::string& revision,
                                    const std::string& path, int count);

// Whether it has parents that a shallow clone left out.
bool is_cut_off(const Repository& repository, const Commit& commit);

}  // namespace specgate::inline repository
