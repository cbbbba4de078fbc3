// What a CI job says about the target of its change.
#pragma once

#include <string>

namespace specgate::inline repository {

// Each field is empty where the job does not tell.
struct JobTarget {
    std::string branch;        // That a pull request is for.
    std::string exact_commit;  // What a merge train, or a push to the default branch, builds on.
    std::string known_commit;  // One that `branch` has held; it may be stale.
    std::string head_commit;   // The tip of the pull request.
    std::string queue_base;    // What an entry of GitHub's merge queue builds on.
    std::string default_branch;
    bool has_new_target = false;  // The job was started by a change of `branch`.
    bool may_lack_head = false;   // The job checks out the target, unless it is told otherwise.
    std::string depth_advice;     // How to make its checkout a full one.
};

// Throws an Error if GitHub's event file is malformed.
JobTarget read_job_target();

}  // namespace specgate::inline repository
