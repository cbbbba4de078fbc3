// Patterns for paths in a repository.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace specgate {

// `*`, `?` and `[a-z]` stay within a name, `**` spans folders, and `{a,b}` is either. A pattern
// that matches a folder matches all that it holds, and one without a slash matches at any depth.
class Glob {
public:
    explicit Glob(std::string_view pattern);

    bool matches(std::string_view path) const;

private:
    std::vector<std::vector<std::string>> alternatives_;  // Each without braces, split at slashes.
};

// For a pattern that is used once.
bool matches_glob(std::string_view pattern, std::string_view path);
bool matches_any_glob(const std::vector<std::string>& patterns, std::string_view path);

// "a.js" and "a.ts" for "a.{js,ts}". Braces without a comma are plain letters, as in a shell, and
// so are those that would make more than a thousand patterns.
std::vector<std::string> expand_braces(std::string_view pattern);

}  // namespace specgate
