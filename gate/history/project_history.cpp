#include "gate/history/project_history.h"

#include <algorithm>
#include <set>

#include "support/files.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

namespace fs = std::filesystem;

bool is_commit_id(std::string_view text) {
    return text.size() >= 40 &&
           text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace

fs::path history_path() {
    return boundary_of(".specgate") / ".specgate" / "history.db";
}

History open_history() {
    const fs::path path = history_path();
    if (const fs::path ignore = path.parent_path() / ".gitignore"; !fs::exists(ignore)) {
        write_file_atomically(ignore, "*\n");
    }
    return History(path);
}

std::optional<Repository> find_repository() {
    try {
        return Repository();
    } catch (const Error&) {
        return std::nullopt;
    }
}

TestedCode code_of_commit(const Repository& repository, const std::string& commit) {
    const Moment seconds =
        std::stoll(repository.run({"rev-list", "--max-count=1", "--timestamp", commit, "--"}));
    const std::int64_t depth = std::stoll(repository.run({"rev-list", "--count", commit, "--"}));
    return {.commit = commit, .commit_time = seconds * 1000, .depth = depth};
}

TestedCode present_code(const std::vector<std::string>& own_files) {
    const std::optional<Repository> repository = find_repository();
    const auto commit = repository ? repository->find_commit("HEAD") : std::nullopt;
    if (!commit) {
        return {};
    }
    std::set<fs::path> own;
    for (const std::string& file : own_files) {
        own.insert((fs::current_path() / file).lexically_normal());
    }
    const auto is_own = [&](const std::string& file) {
        return own.contains(repository->root() / file);
    };
    TestedCode code = code_of_commit(*repository, *commit);
    code.is_dirty = !std::ranges::all_of(repository->changed_since(*commit), is_own);
    return code;
}

std::string clean_commit(const std::vector<std::string>& own_files) {
    const TestedCode code = present_code(own_files);
    return code.is_dirty ? "" : code.commit;
}

Shard shard_here(const std::string& text) {
    Shard shard = parse_shard(text);
    if (const auto repository = shard.count > 0 ? find_repository() : std::nullopt) {
        shard.commit = repository->find_commit("HEAD").value_or("");
    }
    return shard;
}

std::vector<PastRun> runs_leading_to(const Repository& repository, const std::string& tip,
                                     std::vector<PastRun> runs) {
    std::string commits = "^" + tip + "\n";
    for (const PastRun& run : runs) {
        commits += is_commit_id(run.code.commit) ? run.code.commit + "\n" : "";
    }
    const std::vector<std::string> lines =
        split(trim(repository.run({"rev-list", "--ignore-missing", "--stdin"}, commits)), '\n');
    const std::set<std::string> elsewhere(lines.begin(), lines.end());
    std::erase_if(runs, [&](const PastRun& run) {
        return !run.code.commit.empty() && elsewhere.contains(run.code.commit);
    });
    return runs;
}

std::string try_history(const std::function<void()>& work) {
    try {
        work();
        return "";
    } catch (const std::runtime_error& error) {
        return std::string("history was left out: ") + error.what();
    }
}

void remember_run(const RunRecord& record, const std::string& kind, const TestedCode& code) {
    if (const PastRun run = past_run_of(record, kind, code); !run.is_whole.empty()) {
        open_history().add(run, past_results_of(record));
    }
}

}  // namespace specgate::inline gate
