#include "repository/git/git.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "repository/git/git_index.h"
#include "repository/git/git_objects.h"
#include "support/error.h"
#include "support/lists.h"
#include "support/text.h"

namespace specgate::inline repository {
namespace {

namespace fs = std::filesystem;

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

// Git only warns, and takes a tag before a branch, and a branch before a remote's.
void refuse_ambiguous(const Repository& repository, const std::string& name) {
    std::vector<std::string> refs;
    std::set<std::string> commits;
    for (const char* prefix : {"refs/heads/", "refs/remotes/", "refs/tags/", "refs/"}) {
        const Process git(
            repository.command({"show-ref", "--verify", "--quiet", "--", prefix + name}));
        if (git.wait() == 0) {
            refs.push_back(prefix + name);
            commits.insert(repository.run({"rev-parse", refs.back() + "^{commit}"}));
        }
    }
    if (commits.size() > 1) {
        throw Error("the name \"" + name + "\" is ambiguous; write " + join(refs, " or "));
    }
}

}  // namespace

std::string output_of(const Process& git) {
    if (const int code = git.wait(); code != 0) {
        const std::string said(trim(git.errors()));
        throw Error(said.empty() ? "git failed with " + std::to_string(code) +
                                       " and no message; is there room for temporary files?"
                                 : "git failed: " + said);
    }
    return git.output();
}

std::vector<std::string_view> records_in(std::string_view output) {
    std::vector<std::string_view> records;
    while (!output.empty()) {
        records.push_back(output.substr(0, output.find('\0')));
        output.remove_prefix(std::min(records.back().size() + 1, output.size()));
    }
    return records;
}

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
                     {"git", "-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false", "-c",
                      "core.warnAmbiguousRefs=true"});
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
    const Process git(
        command({"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"}));
    if (git.wait() != 0) {
        return std::nullopt;
    }
    if (!git.errors().empty()) {
        refuse_ambiguous(*this, revision.substr(0, revision.find_first_of("~^")));
    }
    return std::string(trim(git.output()));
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
    const fs::path usual = root_ / ".git";
    const bool may_be_merging = !fs::is_directory(usual) || fs::exists(usual / "MERGE_HEAD");
    return may_be_merging && find_commit("MERGE_HEAD")
               ? common_ancestor({commit, "HEAD", "MERGE_HEAD"})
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
    if (is_shallow()) {
        throw Error("the clone is too shallow to hold the merge base; run `git fetch --unshallow`");
    }
    throw Error(commits[1] + " and " + commits[0] + " share no history, so there is no merge base");
}

bool Repository::is_shallow() const {
    return fs::exists(common_folder() / "shallow");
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
    const IndexCopy index(*this, named != nullptr && *named != 0 ? root_ / named : own_index());
    if (!index.run({"ls-files", "--unmerged"}).empty()) {
        throw Error("the index has conflicts; resolve them, and stage the files");
    }
    return std::string(trim(index.run({"write-tree"})));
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
    return changed_since(commit, start_listing());
}

Process Repository::start_listing() const {
    return Process(command({"ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard"}));
}

std::vector<std::string> Repository::changed_since(const std::string& commit,
                                                   const Process& lister) const {
    // What differs within a submodule is asked of its clone, whatever `ignore` says in .gitmodules.
    const std::vector<std::string> diff{
        "diff", "--name-only", "--no-renames", "-z", "--ignore-submodules=dirty", commit, "--"};
    const IndexCopy index(*this, own_index());
    std::string edited = index.run(diff);
    const IndexMarks marks = read_index_marks(*this, output_of(lister));
    if (index.clear_marks(marks)) {
        edited = index.run(diff);
    }
    std::vector<std::string> names = names_in(edited + join(marks.untracked, {"\0", 1}));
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

std::vector<std::string> Repository::ignored_entries() const {
    std::vector<std::string> names = names_in(
        run({"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"}));
    // Git lists a folder that holds only ignored files, and those files too.
    std::vector<std::string> outermost;
    for (const std::string& name : names) {
        if (outermost.empty() || !outermost.back().ends_with('/') ||
            !name.starts_with(outermost.back())) {
            outermost.push_back(name);
        }
    }
    for (std::string& name : outermost) {
        name.erase(name.find_last_not_of('/') + 1);
    }
    for (const auto& [path, clone] : submodules()) {
        add_under(path, clone->ignored_entries(), outermost);
    }
    return outermost;
}

std::vector<std::string> Repository::search_data_files(const std::string& pattern,
                                                       const std::string& commit,
                                                       std::vector<std::string> pathspecs) const {
    std::vector<std::string> arguments{"grep",
                                       "-lzE",
                                       "--no-color",
                                       "--no-recurse-submodules",
                                       "-e",
                                       pattern,
                                       commit.empty() ? "--untracked" : commit,
                                       "--"};
    if (pathspecs.empty()) {
        pathspecs = {"*.yaml", "*.yml", "*.json"};
    }
    append(arguments, std::move(pathspecs));
    const Process grep(command(std::move(arguments)));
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

}  // namespace specgate::inline repository
