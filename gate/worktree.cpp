#include "gate/worktree.h"

#include "support/interrupt.h"

namespace specgate {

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

}  // namespace

Worktree::Worktree(const Repository& repository, const std::string& commit)
    : repository_(repository) {
    // Commands that run as another user, as PostgreSQL's do, must work alike on both sides.
    if (is_open_to_others(repository.root())) {
        fs::permissions(scratch_.path(), fs::perms::group_exec | fs::perms::others_exec,
                        fs::perm_options::add);
    }
    try {
        repository.run({"worktree", "add", "--quiet", "--detach", path(), commit});
    } catch (...) {
        remove();
        throw;
    }
}

Worktree::~Worktree() {
    remove();
}

// Unlike Repository::run(), this does not give way to a Ctrl-C.
void Worktree::remove() noexcept {
    try {
        const Process git(
            repository_.command({"worktree", "remove", "--force", "--force", path()}));
        wait_until([&] { return git.exit_code().has_value(); });
    } catch (const std::exception&) {
        return;  // The scratch folder goes anyway, and git prunes the entry in time.
    }
}

}  // namespace specgate
