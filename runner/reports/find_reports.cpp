#include "runner/reports/find_reports.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "runner/reports/test_report.h"
#include "support/glob.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view wildcards = "*?[{";

// These lie beside reports, and may quote lines of one.
bool is_attachment(const std::string& path) {
    if (has_ending(path, {".tap.gz", ".trx.gz", ".xml.gz"})) {
        return false;
    }
    return is_source_file(path) || has_ending(path, {"-output.txt", ".css", ".gz", ".html", ".jpg",
                                                     ".md", ".mp4", ".png", ".webm", ".zip"});
}

std::vector<RunFile> files_matching(const std::string& glob) {
    const size_t slash = glob.rfind('/', glob.find_first_of(wildcards));
    const std::string folder = slash == std::string::npos ? "./" : glob.substr(0, slash + 1);
    const std::string pattern = "./" + glob.substr(slash + 1);
    std::vector<RunFile> files = files_under(folder);
    std::erase_if(files, [&](const RunFile& file) {
        return !matches_glob(pattern, std::string_view(file.path).substr(folder.size()));
    });
    return files;
}

std::vector<RunFile> files_named(const std::string& name) {
    if (name == "-") {
        return {{"/dev/stdin", true}};
    }
    std::error_code absent;
    const bool is_glob =
        !fs::exists(name, absent) && name.find_first_of(wildcards) != std::string::npos;
    if (!is_glob && !fs::is_directory(name, absent)) {
        return {{name, true}};
    }
    std::vector<RunFile> files = is_glob ? files_matching(name) : files_under(name);
    if (files.empty()) {
        throw Error({name},
                    "there is no report here; see whether the tests ran, and where they write");
    }
    return files;
}

}  // namespace

bool has_ending(const std::string& path, std::initializer_list<std::string_view> endings) {
    const std::string name = lowercase(path);
    return std::ranges::any_of(endings, [&](std::string_view end) { return name.ends_with(end); });
}

std::vector<RunFile> files_under(const std::string& folder) {
    std::vector<RunFile> files;
    if (!fs::is_directory(folder)) {
        return files;
    }
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        const std::string name = entry->path().filename();
        if (name.starts_with('.') || name == "node_modules") {
            entry.disable_recursion_pending();
        } else if ((entry->is_regular_file() && !is_attachment(entry->path())) ||
                   (!entry->exists() && has_ending(name, {".xml", ".tap", ".trx"}))) {
            files.push_back({entry->path()});
        }
    }
    std::ranges::sort(files, {}, &RunFile::path);
    return files;
}

std::vector<RunFile> find_run_files(const std::vector<std::string>& names,
                                    const std::string& output) {
    std::vector<RunFile> files;
    std::set<fs::path> seen{(fs::current_path() / output).lexically_normal()};
    for (const std::string& name : names) {
        for (RunFile& file : files_named(name)) {
            // A shard that is named twice may stand where another was meant, so it stays.
            if (seen.insert(fs::absolute(file.path).lexically_normal()).second || file.was_named) {
                files.push_back(std::move(file));
            }
        }
    }
    return files;
}

}  // namespace specgate::inline runner
