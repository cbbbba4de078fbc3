// Patterns for paths in a repository.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace specgate {

// `*` and `?` stay within a name, and `**` spans folders. A pattern that matches a folder matches
// all that it holds, and one without a slash matches at any depth.
bool matches_glob(std::string_view pattern, std::string_view path);

bool matches_any_glob(const std::vector<std::string>& patterns, std::string_view path);

}  // namespace specgate
