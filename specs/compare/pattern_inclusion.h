// Whether every text that matches one pattern matches another.
#pragma once

#include <optional>
#include <string>

namespace specgate::inline specs {

// Neither is set where it cannot be told.
struct PatternVerdict {
    bool is_included = false;
    std::optional<std::string> outsider;  // The shortest text that only the first matches.
};

// An empty pattern matches every text.
PatternVerdict compare_patterns(const std::string& inner, const std::string& outer);

// Whether it is proven that no text matches both.
bool are_disjoint(const std::string& first, const std::string& second);

}  // namespace specgate::inline specs
