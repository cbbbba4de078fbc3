// The change under review: the merge base, the working tree, and what differs.
#pragma once

#include <string>
#include <vector>

#include "gate/git.h"

namespace specgate {

struct Change {
    // `target` is the revision that the change is to be merged into.
    Change(const Repository& where, const std::string& target)
        : repository(where),
          target_commit(repository.resolve(target)),
          base_commit(repository.merge_base(target_commit)),
          changed(repository.changed_since(base_commit)),
          files(repository.files()),
          target_files(repository, target_commit),
          base_files(repository, base_commit),
          head_files(repository.root(), repository.root()) {}

    const Repository& repository;
    std::string target_commit;
    std::string base_commit;
    std::vector<std::string> changed;  // Sorted.
    std::vector<std::string> files;    // All that head has.
    RevisionTree target_files;
    RevisionTree base_files;
    DiskTree head_files;
};

}  // namespace specgate
