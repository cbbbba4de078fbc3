#include "support/glob.h"

#include <algorithm>
#include <span>

#include <fnmatch.h>

#include "support/text.h"

namespace specgate {
namespace {

using Names = std::span<const std::string>;

bool matches_names(Names pattern, Names path) {
    if (pattern.empty()) {
        return true;
    }
    if (path.empty()) {
        return false;
    }
    if (pattern[0] == "**") {
        return matches_names(pattern.subspan(1), path) || matches_names(pattern, path.subspan(1));
    }
    return fnmatch(pattern[0].c_str(), path[0].c_str(), 0) == 0 &&
           matches_names(pattern.subspan(1), path.subspan(1));
}

bool matches_path(std::string_view pattern, Names path) {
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
