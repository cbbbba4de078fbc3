#include "repository/git/worktree.h"

#include <fstream>

#include "repository/git/submodules.h"
#include "support/folder_lock.h"
#include "support/interrupt.h"
#include "support/leftovers.h"

namespace specgate::inline repository {

namespace {

namespace fs = std::filesystem;

bool is_open_to_others(fs::path folder) {
    for (; folder.has_relative_path(); folder = folder.parent_path()) {
        if ((fs::status(folder).permissions() & fs::perms::others_exec) == fs::perms::none) {
            return false;
        }
    }
    return true;
}

// Git's entry for a worktree holds the path "SCRATCH/NAME/.git", which may be relative.
bool is_abandoned(const fs::path& entry) {
    std::string line;
    std::getline(std::ifstream(entry / "gitdir"), line);
    const fs::path scratch = (entry / line).lexically_normal().parent_path().parent_path();
    if (!is_scratch_name(scratch)) {
        return false;
    }
    clear_leftovers_in(scratch.parent_path());  // That gate may have had another TMPDIR.
    return !fs::exists(scratch);
}

}  // namespace

Worktree::Worktree(const Repository& repository, const std::string& commit)
    : repository_(repository), git_folder_(repository.common_folder()) {
    // Commands that run as another user, as PostgreSQL's do, must work alike on both sides.
    if (is_open_to_others(repository.root())) {
        fs::permissions(scratch_.path(), fs::perms::group_exec | fs::perms::others_exec,
                        fs::perm_options::add);
    }
    try {
        add(commit);
        check_out_submodules(repository, commit, path());
    } catch (...) {
        remove();
        throw;
    }
}

Worktree::~Worktree() {
    remove();
}

// Git fails if it meets another worktree's entry half made or half removed.
void Worktree::add(const std::string& commit) const {
    const FolderLock lock(git_folder_);
    repository_.run({"worktree", "add", "--quiet", "--detach", path(), commit});
}

// Unlike Repository::run(), this does not give way to a Ctrl-C.
void Worktree::remove() noexcept {
    try {
        const FolderLock lock(git_folder_);
        const Process git(
            repository_.command({"worktree", "remove", "--force", "--force", path()}));
        wait_until([&] { return git.exit_code().has_value(); });
        std::error_code ignored;
        fs::remove(git_folder_ / "worktrees", ignored);  // A failed `add` leaves it empty.
    } catch (const std::exception&) {
        return;  // The scratch folder goes anyway, and the next gate removes the entry.
    }
}

// `git worktree prune` would also drop the user's own entries, such as one on a drive that is away.
void clear_abandoned_worktrees(const Repository& repository) {
    const fs::path entries = repository.common_folder() / "worktrees";
    if (!fs::exists(entries)) {
        return;
    }
    const FolderLock lock(entries.parent_path());
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(entries, ignored)) {
        if (is_abandoned(entry)) {
            remove_folder(entry);
        }
    }
    fs::remove(entries, ignored);  // Only if it is empty.
}

}  // namespace specgate::inline repository
