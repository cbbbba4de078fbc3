#include "support/glob.h"

#include <algorithm>

#include <fnmatch.h>

#include "support/text.h"

namespace specgate {
namespace {

using Names = std::vector<std::string>;

// After a mismatch only the latest `**` takes one more name, so the work is never exponential.
bool matches_names(const Names& pattern, const Names& path) {
    size_t next = 0;
    size_t at = 0;
    size_t after_stars = 0;  // In the pattern; 0 before the first.
    size_t stars_end = 0;    // In the path.
    while (next < pattern.size() && at < path.size()) {
        if (pattern[next] == "**") {
            after_stars = ++next;
            stars_end = at;
        } else if (fnmatch(pattern[next].c_str(), path[at].c_str(), 0) == 0) {
            ++next;
            ++at;
        } else if (after_stars > 0) {
            next = after_stars;
            at = ++stars_end;
        } else {
            return false;
        }
    }
    return next == pattern.size();
}

bool matches_path(std::string_view pattern, const Names& path) {
    if (!pattern.empty() && pattern != "." && !contains(pattern, "/")) {
        return std::ranges::any_of(path,
                                   [one_name = std::string(pattern)](const std::string& name) {
                                       return fnmatch(one_name.c_str(), name.c_str(), 0) == 0;
                                   });
    }
    std::vector<std::string> names = split(pattern, '/');
    std::erase(names, "");
    std::erase(names, ".");
    return matches_names(names, path);
}

}  // namespace

bool matches_glob(std::string_view pattern, std::string_view path) {
    return matches_path(pattern, split(path, '/'));
}

bool matches_any_glob(const std::vector<std::string>& patterns, std::string_view path) {
    if (patterns.empty()) {
        return false;
    }
    const std::vector<std::string> names = split(path, '/');
    return std::ranges::any_of(
        patterns, [&](const std::string& pattern) { return matches_path(pattern, names); });
}

}  // namespace specgate
