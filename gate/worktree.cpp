#include "gate/worktree.h"

#include "support/interrupt.h"

namespace specgate {

Worktree::Worktree(const Repository& repository, const std::string& commit)
    : repository_(repository) {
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
