#include "gate/checkouts.h"

#include <fmt/core.h>

#include "gate/head_leaks.h"

namespace specgate {
namespace {

const char* word_for(GateSide side) {
    return side == GateSide::base ? "base" : "head";
}

}  // namespace

Progress progress_of(const std::string& name, GateSide side, const Progress& progress) {
    const std::string prefix = fmt::format("{} at {}: ", name, word_for(side));
    return [progress, prefix](const std::string& line) { progress(prefix + line); };
}

void BothCheckouts::check_out_base() {
    if (!worktree_) {
        worktree_.emplace(change_.repository, change_.base_commit);
    }
}

std::filesystem::path BothCheckouts::root_of(GateSide side) {
    if (side == GateSide::head) {
        return change_.repository.root();
    }
    check_out_base();
    return worktree_->path();
}

std::filesystem::path BothCheckouts::folder_of(GateSide side, const std::string& dir) {
    return dir.empty() ? root_of(side) : root_of(side) / dir;
}

Environment BothCheckouts::environment_of(GateSide side, const std::string& dir) {
    Environment environment = without_git_variables();
    environment["SPECGATE_SIDE"] = word_for(side);
    environment["PWD"] = folder_of(side, dir);
    if (side == GateSide::base) {
        environment.merge(search_paths_for_base({root_of(side), root_of(GateSide::head)}));
    }
    return environment;
}

void BothCheckouts::refuse_head_paths(const std::string& subject, std::string text,
                                      const Variables& variables, RunRecord& base) {
    for (const auto& variable : variables) {
        text += "\n" + variable.second;
    }
    for (const Result& result : base.results) {
        for (const Violation& violation : result.violations) {
            text += fmt::format("\n{}\n{}", violation.message, violation.position.file);
        }
    }
    const std::string leak =
        find_head_path(text, {root_of(GateSide::base), root_of(GateSide::head)});
    if (!leak.empty()) {
        base.sources[0].inconclusive = fmt::format(
            "{} uses {}, which is head's; make its commands use their own checkout", subject, leak);
    }
}

}  // namespace specgate
