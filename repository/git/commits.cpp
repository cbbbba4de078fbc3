#include "repository/git/commits.h"

#include "repository/git/git_objects.h"
#include "support/error.h"
#include "support/text.h"

namespace specgate::inline repository {
namespace {

constexpr int default_count = 5;
constexpr const char* log_format = "--format=%P%x00%cI%x00%s";

bool has_lower_end(const std::string& range) {
    return contains(range, "..") || range.ends_with("^!") || contains(range, "^-");
}

std::string log_of(const Repository& repository, const CommitChoice& choice) {
    std::vector<std::string> arguments{"rev-list", "--date-order", "--encoding=UTF-8", log_format};
    if (choice.count > 0 || !has_lower_end(choice.range)) {
        arguments.push_back("-n" + std::to_string(choice.count > 0 ? choice.count : default_count));
    }
    if (choice.follows_first_parents) {
        arguments.emplace_back("--first-parent");
    }
    const std::string range = choice.range.empty() ? "HEAD" : choice.range;
    arguments.insert(arguments.end(), {"--end-of-options", range, "--"});
    try {
        return repository.run(arguments);
    } catch (const Error&) {
        if (choice.range.empty() && !repository.find_commit("HEAD")) {
            throw Error("HEAD has no commits yet; name a branch that has, or commit first");
        }
        throw Error("git cannot list the commits of \"" + range +
                    "\"; give a revision or a range such as main..HEAD, and fetch what it names");
    }
}

// Each commit has two lines: "commit ID", and the fields that were asked for.
std::vector<Commit> commits_in(const std::string& log) {
    const std::vector<std::string> lines = split(log, '\n');
    std::vector<Commit> commits;
    for (size_t at = 0; at + 1 < lines.size(); at += 2) {
        const std::vector<std::string> fields = split(lines[at + 1], '\0');
        Commit commit{split(lines[at], ' ').back(), split(fields.at(0), ' '), fields.at(1),
                      fields.at(2)};
        std::erase(commit.parents, "");
        commits.push_back(std::move(commit));
    }
    return commits;
}

}  // namespace

std::vector<Commit> list_commits(const Repository& repository, const CommitChoice& choice) {
    return commits_in(log_of(repository, choice));
}

std::vector<Commit> last_commits_to(const Repository& repository, const std::string& revision,
                                    const std::string& path, int count) {
    return commits_in(
        repository.run({"rev-list", "--first-parent", "--encoding=UTF-8", log_format,
                        "-n" + std::to_string(count), revision, "--", ":(literal)" + path}));
}

bool is_cut_off(const Repository& repository, const Commit& commit) {
    if (!commit.parents.empty()) {
        return false;
    }
    const std::string text = repository.objects().read(commit.id, "commit").value_or("");
    return contains(text.substr(0, text.find("\n\n")), "\nparent ");
}

}  // namespace specgate::inline repository
