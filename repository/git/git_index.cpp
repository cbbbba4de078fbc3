#include "repository/git/git_index.h"

#include <cctype>

#include "support/text.h"

namespace specgate::inline repository {

namespace fs = std::filesystem;

IndexCopy::IndexCopy(const Repository& repository, const fs::path& index)
    : repository_(repository) {
    if (fs::exists(index)) {
        fs::copy_file(index, scratch_.path() / "index");
        fs::last_write_time(scratch_.path() / "index", fs::last_write_time(index));
    }
}

std::string IndexCopy::run(std::vector<std::string> arguments, const std::string& input) const {
    Command git = repository_.command(std::move(arguments));
    git.environment["GIT_INDEX_FILE"] = scratch_.path() / "index";
    git.input = input;
    return output_of(Process(git));
}

// Each record is "TAG PATH". The tag is in lower case for assume-unchanged, and S for
// skip-worktree.
bool IndexCopy::clear_marks(const std::string& listing) const {
    std::string assumed;
    std::string skipped;
    std::string absent;
    for (const std::string& record : split(listing, '\0')) {
        if (record.empty() || record[0] == 'H') {
            continue;
        }
        const std::string path = record.substr(2);
        if (std::islower(record[0]) != 0) {
            assumed += path + '\0';
        }
        if (std::toupper(record[0]) == 'S') {
            std::error_code missing;
            const bool is_there = exists(fs::symlink_status(repository_.root() / path, missing));
            (is_there ? skipped : absent) += path + '\0';
        }
    }
    // A sparse checkout leaves files out without deleting them.
    if (!absent.empty() &&
        trim(run({"config", "--bool", "--default=false", "core.sparseCheckout"})) != "true") {
        skipped += absent;
    }
    if (assumed.empty() && skipped.empty()) {
        return false;
    }
    run({"update-index", "-z", "--no-assume-unchanged", "--stdin"}, assumed);
    run({"update-index", "-z", "--no-skip-worktree", "--stdin"}, skipped);
    return true;
}

}  // namespace specgate::inline repository
