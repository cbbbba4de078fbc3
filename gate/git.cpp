#include "gate/git.h"

#include <algorithm>

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace specgate {
namespace {

namespace fs = std::filesystem;

std::string output_of(const Command& command) {
    const Process process(command);
    if (process.wait() != 0) {
        throw Error("git failed: " + std::string(trim(process.errors())));
    }
    return process.output();
}

// Sorted and unique, from git's -z output.
std::vector<std::string> names_in(const std::string& output) {
    std::vector<std::string> names = split(output, '\0');
    std::erase_if(names, [](const std::string& name) {
        return name.empty() || name.starts_with(".specgate/");
    });
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

}  // namespace

Environment without_git_variables() {
    return {{"GIT_DIR", {}}, {"GIT_WORK_TREE", {}}, {"GIT_INDEX_FILE", {}}, {"GIT_PREFIX", {}}};
}

Repository::Repository() {
    const Process process(command({"rev-parse", "--show-toplevel"}));
    if (process.wait() != 0) {
        throw Error("the gate needs a git repository; git says: " +
                    std::string(trim(process.errors())));
    }
    const std::string line = process.output();
    root_ = fs::canonical(line.substr(0, line.size() - 1));
}

Command Repository::command(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(),
                     {"git", "-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"});
    return {std::move(arguments), root_, without_git_variables()};
}

std::string Repository::run(std::vector<std::string> arguments, const std::string& input) const {
    Command git = command(std::move(arguments));
    git.input = input;
    return output_of(git);
}

std::optional<std::string> Repository::ask(std::vector<std::string> arguments) const {
    const Process process(command(std::move(arguments)));
    return process.wait() == 0 ? std::optional(std::string(trim(process.output()))) : std::nullopt;
}

std::string Repository::resolve(const std::string& revision) const {
    const auto commit = ask({"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
    if (!commit) {
        throw Error("git knows no revision \"" + revision +
                    "\"; check its spelling, or fetch it (in CI, a branch is often origin/NAME)");
    }
    return *commit;
}

std::string Repository::merge_base(const std::string& commit) const {
    // In the middle of a merge, the working tree holds the other side's commits too.
    std::vector<std::string> arguments{"merge-base", commit, "HEAD"};
    if (ask({"rev-parse", "--verify", "MERGE_HEAD"})) {
        arguments.emplace_back("MERGE_HEAD");
    }
    if (const auto base = ask(arguments)) {
        return *base;
    }
    if (ask({"rev-parse", "--is-shallow-repository"}) == "true") {
        throw Error("the clone is too shallow to hold the merge base; run `git fetch --unshallow`");
    }
    throw Error("HEAD and " + commit + " share no history, so there is no merge base");
}

std::vector<std::string> Repository::files() const {
    std::vector<std::string> names =
        names_in(run({"ls-files", "-z", "--cached", "--others", "--exclude-standard"}));
    const std::vector<std::string> deleted = names_in(run({"ls-files", "-z", "--deleted"}));
    std::erase_if(
        names, [&](const std::string& name) { return std::ranges::binary_search(deleted, name); });
    return names;
}

std::vector<std::string> Repository::changed_since(const std::string& commit) const {
    // `git diff` refreshes the index, so it gets a copy.
    const ScratchFolder scratch;
    const fs::path index = root_ / trim(run({"rev-parse", "--git-path", "index"}));
    const fs::path copy = scratch.path() / "index";
    if (fs::exists(index)) {
        fs::copy_file(index, copy);
        fs::last_write_time(copy, fs::last_write_time(index));
    }
    Command diff = command({"diff", "--name-only", "--no-renames", "-z", commit, "--"});
    diff.environment["GIT_INDEX_FILE"] = copy;
    return names_in(output_of(diff) + run({"ls-files", "-z", "--others", "--exclude-standard"}));
}

std::vector<std::string> Repository::search_data_files(const std::string& pattern,
                                                       const std::string& commit) const {
    const auto output =
        ask({"grep", "-lzE", "--no-color", "-e", pattern, commit.empty() ? "--untracked" : commit,
             "--", "*.yaml", "*.yml", "*.json"});
    std::vector<std::string> names = names_in(output.value_or(""));
    for (std::string& name : names) {
        name.erase(0, commit.empty() ? 0 : commit.size() + 1);
    }
    return names;
}

std::optional<std::string> RevisionTree::read(const std::string& path) const {
    if (path.starts_with('/') || path.starts_with("../") || contains(path, "\n")) {
        return std::nullopt;
    }
    const std::string answer = repository_.run(
        {"cat-file", "--batch=%(objecttype)", "--follow-symlinks"}, commit_ + ":" + path + "\n");
    constexpr std::string_view header = "blob\n";
    if (!answer.starts_with(header)) {
        return std::nullopt;
    }
    return answer.substr(header.size(), answer.size() - header.size() - 1);
}

}  // namespace specgate
