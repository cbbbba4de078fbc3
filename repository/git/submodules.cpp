#include "repository/git/submodules.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "support/error.h"
#include "support/files.h"
#include "support/leftovers.h"
#include "support/text.h"

namespace specgate::inline repository {
namespace {

namespace fs = std::filesystem;

// The copy borrows the clone's objects. A linked worktree would share its config too, which a
// `git submodule update` in `setup` would then point at the scratch folder.
void check_out_copy(const Repository& clone, const std::string& commit, const fs::path& folder) {
    const std::string format(trim(clone.run({"rev-parse", "--show-object-format"})));
    clone.run({"init", "--quiet", "--template=", "--object-format=" + format, folder});
    write_file_atomically(folder / ".git/objects/info/alternates",
                          (clone.common_folder() / "objects").string() + "\n");
    clone.run({"-C", folder, "checkout", "--quiet", "--detach", commit});
}

}  // namespace

void check_out_submodules(const Repository& repository, const std::string& commit,
                          const fs::path& checkout) {
    for (const PinnedSubmodule& submodule : repository.submodules_at(commit)) {
        const fs::path folder = checkout / submodule.path;
        try {
            check_out_copy(*submodule.clone, submodule.commit, folder);
            check_out_submodules(*submodule.clone, submodule.commit, folder);
        } catch (const Error&) {
            // Git LFS or a partial clone may need the network, which is `setup`'s business.
            remove_folder(folder);
            fs::create_directory(folder);
        }
    }
}

std::vector<std::string> check_submodules(const Change& change) {
    std::vector<RevisionTree::Entry> unread = change.base_files.unread_submodules();
    if (change.stored_head) {
        std::ranges::copy(change.stored_head->unread_submodules(), std::back_inserter(unread));
    }
    std::set<std::string> notes;
    for (const RevisionTree::Entry& submodule : unread) {
        if (!std::ranges::binary_search(change.changed, submodule.path)) {
            continue;
        }
        if (fs::exists(change.repository.root() / submodule.path / ".git")) {
            throw Error(fmt::format(
                "the submodule {} has changed, and its clone lacks the commit to compare with; "
                "run `git -C {} fetch origin {}`",
                submodule.path, shell_quote(submodule.path), submodule.id));
        }
        notes.insert(fmt::format(
            "the submodule {} has changed and is not checked out, so its files were not compared",
            submodule.path));
    }
    return {notes.begin(), notes.end()};
}

}  // namespace specgate::inline repository
