#include "gate/history/upkeep.h"

#include <algorithm>

#include "gate/history/project_history.h"
#include "runner/reports/find_reports.h"
#include "support/files.h"

namespace specgate::inline gate {
namespace {

namespace fs = std::filesystem;

// A folder may hold none, as on a project's first run in CI.
std::vector<std::string> exports_among(const std::vector<std::string>& paths) {
    std::vector<std::string> files;
    for (const std::string& path : paths) {
        if (!fs::is_directory(path)) {
            files.push_back(path);
        }
        for (const RunFile& file : files_under(path)) {
            if (has_ending(file.path, {".db"})) {
                files.push_back(file.path);
            }
        }
    }
    return files;
}

}  // namespace

UpkeepCounts prune_history(const PruneLimits& limits) {
    if (!fs::exists(history_path())) {
        return {};
    }
    History history = open_history();
    std::vector<PastRun> runs = history.runs();
    std::ranges::stable_sort(runs, {}, &PastRun::time);
    const Moment cutoff = limits.days < 0 ? 0 : present_moment() - limits.days * one_day;
    std::vector<PastRun> old;
    for (const PastRun& run : runs) {
        const bool is_surplus =
            limits.runs >= 0 && runs.size() - old.size() > static_cast<size_t>(limits.runs);
        if (is_surplus || run.time < cutoff) {
            old.push_back(run);
        }
    }
    history.remove(old);
    return {old.size(), runs.size() - old.size()};
}

UpkeepCounts export_history(const std::string& path) {
    if (std::error_code absent; fs::equivalent(path, history_path(), absent)) {
        throw Error({path}, "this is the history itself; export it to another file");
    }
    const ScratchFolder scratch;
    History copy(scratch.path() / "history.db");
    const size_t count = fs::exists(history_path()) ? copy_runs(open_history(), copy) : 0;
    write_file_atomically(path, read_file(scratch.path() / "history.db"));
    return {count, count};
}

UpkeepCounts merge_histories(const std::vector<std::string>& paths) {
    // Each is read from a copy, since opening a history may bring it up to date.
    const ScratchFolder scratch;
    History gathered(scratch.path() / "gathered.db");
    for (const std::string& path : exports_among(paths)) {
        const std::string bytes = read_file(path);
        if (bytes.empty()) {
            throw Error({path},
                        "this file is empty; `specgate history export FILE` writes a history");
        }
        write_file_atomically(scratch.path() / "copy.db", bytes);
        try {
            copy_runs(History(scratch.path() / "copy.db"), gathered);
        } catch (const Error& error) {
            throw Error({path}, error.reason());
        }
    }
    History history = open_history();
    const size_t added = copy_runs(gathered, history);
    return {added, history.runs().size()};
}

}  // namespace specgate::inline gate
