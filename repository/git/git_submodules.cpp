// The part of git.h's Repository that finds submodules.
#include <mutex>

#include "repository/git/git.h"
#include "repository/git/git_objects.h"
#include "support/text.h"

namespace specgate::inline repository {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view submodule_mode = "160000 ";

}  // namespace

Repository::Repository(fs::path root)
    : root_(std::move(root)), objects_(std::make_shared<ObjectReader>(command({}))) {}

Repository::Submodules Repository::find_submodules() const {
    Submodules found;
    if (!fs::exists(root_ / ".gitmodules")) {
        return found;
    }
    // Each record is "MODE ID STAGE\tPATH".
    for (const std::string& record : split(run({"ls-files", "-z", "--stage"}), '\0')) {
        const std::string path = record.substr(record.find('\t') + 1);
        if (record.starts_with(submodule_mode) && fs::exists(root_ / path / ".git") &&
            fs::canonical(root_ / path) == root_ / path) {
            found[path] = std::make_shared<const Repository>(Repository(root_ / path));
        }
    }
    return found;
}

const Repository::Submodules& Repository::submodules() const {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (!submodules_) {
        submodules_ = find_submodules();
    }
    return *submodules_;
}

std::string Repository::pinned_commit(const std::string& revision, const std::string& path) const {
    // The record is "MODE commit ID\tPATH".
    const std::string record = run({"--literal-pathspecs", "ls-tree", "-z", revision, "--", path});
    return record.starts_with(submodule_mode) ? split(split(record, '\t')[0], ' ').back() : "";
}

std::vector<PinnedSubmodule> Repository::submodules_at(const std::string& revision) const {
    std::vector<PinnedSubmodule> pinned;
    for (const auto& [path, clone] : submodules()) {
        const std::string commit = pinned_commit(revision, path);
        if (!commit.empty() && clone->find_commit(commit)) {
            pinned.push_back({path, commit, clone.get()});
        }
    }
    return pinned;
}

}  // namespace specgate::inline repository
