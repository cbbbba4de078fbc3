#include "runner/reports/test_sources.h"

#include <algorithm>

#include "runner/reports/test_report.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline runner {
namespace {

namespace fs = std::filesystem;

bool is_of_others(std::string_view path) {
    return contains(path, "node_modules") || contains(path, "-packages");
}

// More is better: the folders that the words name, and then few that they do not.
std::pair<int, int> fit_of(const std::string& path, std::string_view words) {
    std::pair fit{0, 0};
    for (const fs::path& folder : fs::path(path).parent_path()) {
        const bool is_named = contains(words, folder.string());
        fit.first += is_named ? 1 : 0;
        fit.second -= is_named ? 0 : 1;
    }
    return fit;
}

}  // namespace

void TestSources::list_files() {
    paths_.emplace();
    std::error_code error;
    for (fs::recursive_directory_iterator
             entry(folder_, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
        const std::string name = entry->path().filename();
        if (std::error_code absent; name.starts_with('.') || is_of_others(name)) {
            entry.disable_recursion_pending();
        } else if (is_source_file(name) && fs::is_regular_file(entry->symlink_status(absent))) {
            paths_->emplace(name, entry->path().lexically_relative(folder_));
        }
    }
}

std::string TestSources::find(std::string_view name, std::string_view context) {
    if (is_of_others(name)) {
        return "";
    }
    if (!paths_) {
        list_files();
    }
    const std::string wanted = "/" + fs::path(name).lexically_normal().string();
    const bool has_folders = contains(name, "/");
    std::multimap<std::pair<int, int>, std::string, std::greater<>> by_fit;
    const auto [first, last] = paths_->equal_range(fs::path(name).filename());
    for (auto file = first; file != last; ++file) {
        const std::string& path = file->second;
        if (wanted.ends_with("/" + path) || ("/" + path).ends_with(wanted)) {
            by_fit.emplace(fit_of(path, has_folders ? name : context), path);
        }
    }
    return !by_fit.empty() && by_fit.count(by_fit.begin()->first) == 1 ? by_fit.begin()->second
                                                                       : "";
}

const std::vector<std::string_view>& TestSources::lines_of(const std::string& path) {
    const auto [entry, is_new] = files_.try_emplace(path);
    File& file = entry->second;
    try {
        if (is_new) {
            file.text = read_text(folder_ / path);
            file.lines = lines_in(file.text);
        }
    } catch (const Error&) {
        // Its failures are then told apart by their messages alone.
    }
    return file.lines;
}

}  // namespace specgate::inline runner
