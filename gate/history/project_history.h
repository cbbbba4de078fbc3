// The history of the project that holds the current folder, and how git relates its runs.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "repository/git/git.h"
#include "runner/history/history.h"

namespace specgate::inline gate {

// Under .specgate/ in the repository's root; or in the current folder, outside one.
std::filesystem::path history_path();

// Creates it if need be, in a folder that git ignores.
History open_history();

// Nothing outside a git repository, or where there is no git.
std::optional<Repository> find_repository();

TestedCode code_of_commit(const Repository& repository, const std::string& commit);

// The working tree, in which the files of `own_files`, such as reports, are no change to the code.
TestedCode present_code(const std::vector<std::string>& own_files = {});

// Its commit, if it is exactly that; or else empty.
std::string clean_commit(const std::vector<std::string>& own_files);

// Reads "2/4" as parse_shard() does, and adds the commit that is checked out.
Shard shard_here(const std::string& text);

// Without the runs of commits that git knows, and that don't lead up to `tip`.
std::vector<PastRun> runs_leading_to(const Repository& repository, const std::string& tip,
                                     std::vector<PastRun> runs);

// History is never worth a result. If `work` throws an Error, this returns a warning instead.
std::string try_history(const std::function<void()>& work);

// Adds the run, unless none of its sources is evidence. Throws an Error if that fails.
void remember_run(const RunRecord& record, const std::string& kind, const TestedCode& code);

}  // namespace specgate::inline gate
