// The git repository that the gate runs in. Nothing here touches the user's tree, index or stash.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/file_tree.h"
#include "support/process.h"

namespace specgate::inline repository {

// A hook's GIT_DIR or GIT_INDEX_FILE would point commands in base's checkout at the user's own.
Environment without_git_variables();

// What git printed, once it has ended. Throws an Error if it failed.
std::string output_of(const Process& git);

// Those of an output that was made with -z. They point into it.
std::vector<std::string_view> records_in(std::string_view output);

class ObjectReader;
class Repository;

// A submodule as one revision has it.
struct PinnedSubmodule {
    std::string path;
    std::string commit;
    const Repository* clone = nullptr;
};

// What a command needs of the repository. History alone is in a bare one too.
enum class Need { working_tree, history };

class Repository {
public:
    using Submodules = std::map<std::string, std::shared_ptr<const Repository>>;

    // The repository that holds the current folder. Throws an Error if there is none.
    explicit Repository(Need need = Need::working_tree);

    const std::filesystem::path& root() const { return root_; }

    // The .git folder that all its worktrees share.
    std::filesystem::path common_folder() const;

    // Those that are checked out, by path; and those of them that have the commit that is wanted.
    const Submodules& submodules() const;
    std::vector<PinnedSubmodule> submodules_at(const std::string& revision) const;

    // Each throws an Error that says what to fetch.
    std::string resolve(const std::string& revision) const;
    std::string merge_base(const std::string& commit) const;
    std::string merge_base(const std::string& commit, const std::string& other) const;

    // Throws an Error for a name that stands for several commits, as a branch's and a tag's may.
    std::optional<std::string> find_commit(const std::string& revision) const;
    std::string empty_tree() const;
    bool is_shallow() const;

    // What the next commit would hold. In a hook, git names the index for it in GIT_INDEX_FILE.
    std::string staged_tree() const;

    // Of the working tree, with its submodules and the untracked files that are not ignored.
    std::vector<std::string> files() const;
    std::vector<std::string> changed_since(const std::string& commit) const;

    // The same in two steps, of which the first can run while the commit is being found.
    Process start_listing() const;
    std::vector<std::string> changed_since(const std::string& commit, const Process& lister) const;

    // What git ignores in the working tree. A folder stands for all that it holds.
    std::vector<std::string> ignored_entries() const;

    // The YAML and JSON files in which a line matches; of the working tree if `commit` is empty.
    // `pathspecs` may name all such files outside submodules, which saves git a walk of the tree.
    std::vector<std::string> search_data_files(const std::string& pattern,
                                               const std::string& commit,
                                               std::vector<std::string> pathspecs = {}) const;

    // Returns what git printed. Throws an Error if it fails.
    std::string run(std::vector<std::string> arguments, const std::string& input = "") const;

    Command command(std::vector<std::string> arguments) const;

    ObjectReader& objects() const { return *objects_; }

private:
    explicit Repository(std::filesystem::path root);

    Submodules find_submodules() const;
    std::string pinned_commit(const std::string& revision, const std::string& path) const;
    std::optional<std::string> ask(std::vector<std::string> arguments) const;
    std::string common_ancestor(const std::vector<std::string>& commits) const;
    std::filesystem::path own_index() const;

    std::filesystem::path root_ = ".";
    std::shared_ptr<ObjectReader> objects_;
    mutable std::optional<Submodules> submodules_;
};

// The files of one commit or tree, read from git's objects. Those of its submodules are among
// them, where they can be read.
class RevisionTree : public FileTree {
public:
    struct Entry {
        std::string path;
        std::string id;  // The same for the same bytes.
        bool is_link = false;
        const Repository* holder = nullptr;
    };

    RevisionTree(const Repository& repository, std::string commit);

    // A file in Git LFS is given as a checkout would have it, or else as its pointer.
    std::optional<std::string> read(const std::string& path) const override;

    const std::vector<Entry>& entries() const;  // Sorted by path.
    const Entry* find(const std::string& path) const;

    // Those that are not checked out, or whose clone lacks the commit, which is the entry's id.
    const std::vector<Entry>& unread_submodules() const;

    // The same path without symbolic links.
    std::string follow_links(const std::string& path) const;

private:
    struct Listing;

    const Listing& listing() const;
    const Entry* first_link_in(const std::string& path) const;
    std::string contents_of(const Entry& entry) const;

    const Repository& repository_;
    std::string commit_;
    std::shared_ptr<Listing> listing_;
};

}  // namespace specgate::inline repository
