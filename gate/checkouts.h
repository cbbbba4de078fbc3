// Where each side's commands run, and in what environment.
#pragma once

#include <optional>

#include "gate/change.h"
#include "gate/worktree.h"
#include "runner/run_record.h"
#include "runner/secrets.h"
#include "runner/service.h"

namespace specgate {

enum class GateSide { base, head };

// Puts "NAME at SIDE: " before each line.
Progress progress_of(const std::string& name, GateSide side, const Progress& progress);

// Base is checked out when it is first needed.
class BothCheckouts {
public:
    explicit BothCheckouts(const Change& change) : change_(change) {}

    // Does nothing the second time. Throws an Error if git fails.
    void check_out_base();

    std::filesystem::path root_of(GateSide side);

    // `dir` is from the root, and may be empty.
    std::filesystem::path folder_of(GateSide side, const std::string& dir);
    Environment environment_of(GateSide side, const std::string& dir);

    // Makes a run of base inconclusive if its messages, or its command's text, output or variables,
    // name a file of head's tree. `subject` is what ran, such as "the service".
    void refuse_head_paths(const std::string& subject, std::string text, const Variables& variables,
                           RunRecord& base);

private:
    const Change& change_;
    std::optional<Worktree> worktree_;
};

}  // namespace specgate
