// The git repository that the gate runs in. Nothing here touches the user's tree, index or stash.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "support/file_tree.h"
#include "support/process.h"

namespace specgate {

// A hook's GIT_DIR or GIT_INDEX_FILE would point commands in base's checkout at the user's own.
Environment without_git_variables();

class Repository {
public:
    // The repository that holds the current folder. Throws an Error if there is none.
    Repository();

    const std::filesystem::path& root() const { return root_; }

    // Each throws an Error that says what to fetch.
    std::string resolve(const std::string& revision) const;
    std::string merge_base(const std::string& commit) const;

    // Of the working tree, with the untracked files that are not ignored.
    std::vector<std::string> files() const;
    std::vector<std::string> changed_since(const std::string& commit) const;

    // The YAML and JSON files in which a line matches; of the working tree if `commit` is empty.
    std::vector<std::string> search_data_files(const std::string& pattern,
                                               const std::string& commit) const;

    // Returns what git printed. Throws an Error if it fails.
    std::string run(std::vector<std::string> arguments, const std::string& input = "") const;

    Command command(std::vector<std::string> arguments) const;

private:
    std::optional<std::string> ask(std::vector<std::string> arguments) const;

    std::filesystem::path root_ = ".";
};

// The files of one commit, read from git's objects.
class RevisionTree : public FileTree {
public:
    RevisionTree(const Repository& repository, std::string commit)
        : repository_(repository), commit_(std::move(commit)) {}

    std::optional<std::string> read(const std::string& path) const override;

private:
    const Repository& repository_;
    std::string commit_;
};

}  // namespace specgate
