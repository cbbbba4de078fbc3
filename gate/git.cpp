#include "gate/git.h"

#include <algorithm>
#include <cstdlib>

#include "gate/git_objects.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace specgate {
namespace {

namespace fs = std::filesystem;

std::string output_of(const Process& git) {
    if (const int code = git.wait(); code != 0) {
        const std::string said(trim(git.errors()));
        throw Error(said.empty() ? "git failed with " + std::to_string(code) +
                                       " and no message; is there room for temporary files?"
                                 : "git failed: " + said);
    }
    return git.output();
}

// Even `git diff` writes to the index that it is given.
std::string output_with_copy_of(const fs::path& index, Command git) {
    const ScratchFolder scratch;
    const fs::path copy = scratch.path() / "index";
    if (fs::exists(index)) {
        fs::copy_file(index, copy);
        fs::last_write_time(copy, fs::last_write_time(index));
    }
    git.environment["GIT_INDEX_FILE"] = copy;
    return output_of(Process(git));
}

void sort_and_unite(std::vector<std::string>& names) {
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
}

// Sorted and unique, from git's -z output.
std::vector<std::string> names_in(const std::string& output) {
    std::vector<std::string> names = split(output, '\0');
    std::erase_if(names, [](const std::string& name) {
        return name.empty() || name.starts_with(".specgate/");
    });
    sort_and_unite(names);
    return names;
}

// Keeps `names` sorted and unique.
void add_under(const std::string& folder, const std::vector<std::string>& more,
               std::vector<std::string>& names) {
    const std::string prefix = folder + "/";
    for (const std::string& name : more) {
        names.push_back(prefix + name);
    }
    sort_and_unite(names);
}

}  // namespace

Environment without_git_variables() {
    return {{"GIT_DIR", {}}, {"GIT_WORK_TREE", {}}, {"GIT_INDEX_FILE", {}}, {"GIT_PREFIX", {}}};
}

Repository::Repository(Need need) {
    const bool has_working_tree =
        need == Need::working_tree || ask({"rev-parse", "--is-inside-work-tree"}) == "true";
    const Process process(
        command({"rev-parse", has_working_tree ? "--show-toplevel" : "--absolute-git-dir"}));
    if (process.wait() != 0 && !process.errors().empty()) {
        throw Error(std::string(need == Need::history ? "the audit" : "the gate") +
                    " needs a git repository; git says: " + std::string(trim(process.errors())));
    }
    const std::string line = output_of(process);
    root_ = fs::canonical(line.substr(0, line.size() - 1));
    objects_ = std::make_shared<ObjectReader>(command({}));
}

Command Repository::command(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(),
                     {"git", "-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"});
    return {std::move(arguments), root_, without_git_variables()};
}

std::string Repository::run(std::vector<std::string> arguments, const std::string& input) const {
    Command git = command(std::move(arguments));
    git.input = input;
    return output_of(Process(git));
}

std::optional<std::string> Repository::ask(std::vector<std::string> arguments) const {
    const Process process(command(std::move(arguments)));
    return process.wait() == 0 ? std::optional(std::string(trim(process.output()))) : std::nullopt;
}

std::optional<std::string> Repository::find_commit(const std::string& revision) const {
    return ask({"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
}

std::string Repository::resolve(const std::string& revision) const {
    const auto commit = find_commit(revision);
    if (!commit) {
        throw Error("git knows no revision \"" + revision +
                    "\"; check its spelling, or fetch it (in CI, a branch is often origin/NAME)");
    }
    return *commit;
}

std::string Repository::merge_base(const std::string& commit) const {
    // In the middle of a merge, the working tree holds the other side's commits too.
    return find_commit("MERGE_HEAD") ? common_ancestor({commit, "HEAD", "MERGE_HEAD"})
                                     : common_ancestor({commit, "HEAD"});
}

std::string Repository::merge_base(const std::string& commit, const std::string& other) const {
    return common_ancestor({commit, other});
}

std::string Repository::common_ancestor(const std::vector<std::string>& commits) const {
    std::vector<std::string> arguments = commits;
    arguments.insert(arguments.begin(), "merge-base");
    if (const auto base = ask(arguments)) {
        return *base;
    }
    if (ask({"rev-parse", "--is-shallow-repository"}) == "true") {
        throw Error("the clone is too shallow to hold the merge base; run `git fetch --unshallow`");
    }
    throw Error(commits[1] + " and " + commits[0] + " share no history, so there is no merge base");
}

std::string Repository::empty_tree() const {
    return std::string(trim(run({"hash-object", "-t", "tree", "--stdin"})));
}

fs::path Repository::common_folder() const {
    const fs::path usual = root_ / ".git";
    return fs::is_directory(usual) ? usual : root_ / trim(run({"rev-parse", "--git-common-dir"}));
}

fs::path Repository::own_index() const {
    const fs::path usual = root_ / ".git";
    return fs::is_directory(usual) ? usual / "index"
                                   : root_ / trim(run({"rev-parse", "--git-path", "index"}));
}

std::string Repository::staged_tree() const {
    const char* named = std::getenv("GIT_INDEX_FILE");
    const fs::path index = named != nullptr && *named != 0 ? root_ / named : own_index();
    if (!output_with_copy_of(index, command({"ls-files", "--unmerged"})).empty()) {
        throw Error("the index has conflicts; resolve them, and stage the files");
    }
    return std::string(trim(output_with_copy_of(index, command({"write-tree"}))));
}

std::vector<std::string> Repository::files() const {
    std::vector<std::string> names =
        names_in(run({"ls-files", "-z", "--cached", "--others", "--exclude-standard"}));
    const std::vector<std::string> deleted = names_in(run({"ls-files", "-z", "--deleted"}));
    std::erase_if(
        names, [&](const std::string& name) { return std::ranges::binary_search(deleted, name); });
    for (const auto& [path, clone] : submodules()) {
        add_under(path, clone->files(), names);
    }
    return names;
}

std::vector<std::string> Repository::changed_since(const std::string& commit) const {
    // What differs within a submodule is asked of its clone, whatever `ignore` says in .gitmodules.
    const Command diff = command(
        {"diff", "--name-only", "--no-renames", "-z", "--ignore-submodules=dirty", commit, "--"});
    const Process untracked(command({"ls-files", "-z", "--others", "--exclude-standard"}));
    const std::string edited = output_with_copy_of(own_index(), diff);
    std::vector<std::string> names = names_in(edited + output_of(untracked));
    for (const auto& [path, clone] : submodules()) {
        const std::string pinned = pinned_commit(commit, path);
        if (pinned.empty()) {
            add_under(path, clone->files(), names);
        } else if (clone->find_commit(pinned)) {
            add_under(path, clone->changed_since(pinned), names);
        }
    }
    return names;
}

std::vector<std::string> Repository::search_data_files(const std::string& pattern,
                                                       const std::string& commit) const {
    const Process grep(
        command({"grep", "-lzE", "--no-color", "--no-recurse-submodules", "-e", pattern,
                 commit.empty() ? "--untracked" : commit, "--", "*.yaml", "*.yml", "*.json"}));
    // Only 1 means that nothing matches. A full disk must not read as a repository without specs.
    std::vector<std::string> names = names_in(grep.wait() == 1 ? "" : output_of(grep));
    for (std::string& name : names) {
        name.erase(0, commit.empty() ? 0 : commit.size() + 1);
    }
    if (commit.empty()) {
        for (const auto& [path, clone] : submodules()) {
            add_under(path, clone->search_data_files(pattern, ""), names);
        }
        return names;
    }
    for (const PinnedSubmodule& pinned : submodules_at(commit)) {
        add_under(pinned.path, pinned.clone->search_data_files(pattern, pinned.commit), names);
    }
    return names;
}

}  // namespace specgate
