#include "support/glob.h"

#include <algorithm>

#include <fnmatch.h>

#include "support/text.h"

namespace specgate {
namespace {

constexpr size_t max_alternatives = 1000;

using Names = std::vector<std::string>;

// The places of the opening brace, the commas and the closing brace of the first group to close.
// Empty if the pattern has none with a comma.
std::vector<size_t> find_brace_group(std::string_view pattern) {
    std::vector<std::vector<size_t>> open_groups;
    for (size_t at = 0; at < pattern.size(); ++at) {
        const char letter = pattern[at];
        if (letter == '\\') {
            ++at;
        } else if (letter == '{') {
            open_groups.push_back({at});
        } else if (!open_groups.empty() && (letter == ',' || letter == '}')) {
            open_groups.back().push_back(at);
            if (letter == '}' && open_groups.back().size() > 2) {
                return open_groups.back();
            }
            open_groups.resize(open_groups.size() - (letter == '}' ? 1 : 0));
        }
    }
    return {};
}

Names names_in(const std::string& pattern) {
    if (!pattern.empty() && pattern != "." && !contains(pattern, "/")) {
        return {"**", pattern == "**" ? "*" : pattern};
    }
    Names names = split(pattern, '/');
    std::erase(names, "");
    std::erase(names, ".");
    return names;
}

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

// A quick test that rules out most paths: each must hold the plain letters that a pattern begins
// with.
bool may_match(std::string_view pattern, std::string_view path) {
    pattern.remove_prefix(std::min(pattern.find_first_not_of("*/."), pattern.size()));
    return contains(path, pattern.substr(0, pattern.find_first_of("*?[{/\\")));
}

}  // namespace

std::vector<std::string> expand_braces(std::string_view pattern) {
    std::vector<std::string> patterns{std::string(pattern)};
    size_t made = 1;
    for (size_t next = 0; next < patterns.size() && made < max_alternatives;) {
        const std::string whole = patterns[next];
        const std::vector<size_t> marks = find_brace_group(whole);
        if (marks.empty()) {
            ++next;
            continue;
        }
        patterns.erase(patterns.begin() + static_cast<std::ptrdiff_t>(next));
        made += marks.size() - 2;
        for (size_t index = 1; index < marks.size(); ++index) {
            const size_t start = marks[index - 1] + 1;
            patterns.push_back(whole.substr(0, marks.front()) +
                               whole.substr(start, marks[index] - start) +
                               whole.substr(marks.back() + 1));
        }
    }
    return patterns;
}

Glob::Glob(std::string_view pattern) {
    std::ranges::transform(expand_braces(pattern), std::back_inserter(alternatives_), names_in);
}

bool Glob::matches(std::string_view path) const {
    const Names names = split(path, '/');
    return std::ranges::any_of(alternatives_,
                               [&](const Names& pattern) { return matches_names(pattern, names); });
}

bool matches_glob(std::string_view pattern, std::string_view path) {
    return Glob(pattern).matches(path);
}

bool matches_any_glob(const std::vector<std::string>& patterns, std::string_view path) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) {
        return may_match(pattern, path) &&
               (contains(pattern, "{") ? matches_glob(pattern, path)
                                       : matches_names(names_in(pattern), split(path, '/')));
    });
}

}  // namespace specgate
