// Where one file of a repository lies, and how near to another.
#pragma once

#include <algorithm>
#include <string_view>

namespace specgate::inline assertions::reading {

// "a/b/" for "a/b/c.go", and "" for "c.go".
inline std::string_view folder_of(std::string_view path) {
    return path.substr(0, path.rfind('/') + 1);
}

// "a/" for "a/b/".
inline std::string_view folder_above(std::string_view folder) {
    return folder_of(folder.substr(0, folder.size() - 1));
}

// How many characters two paths share at their start.
inline size_t closeness_of(std::string_view first, std::string_view second) {
    return std::ranges::mismatch(first, second).in1 - first.begin();
}

}  // namespace specgate::inline assertions::reading
