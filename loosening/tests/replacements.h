// Tells a changed expectation from a weaker one: finds the new assertion that is as exact as a lost
// one, and took its place because the code behaves differently.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "loosening/tests/tested_code.h"

namespace specgate::inline loosening {

struct Replacement {
    const Assertion* after = nullptr;
    std::string reason;
};

using Replacements = std::map<const AssertionMatch*, Replacement>;

// For those of `lost` that have one. A new assertion replaces one old one, or all that it spans.
Replacements find_replacements(const std::vector<const AssertionMatch*>& lost,
                               const Matching& matching, TestedCode& code);

}  // namespace specgate::inline loosening
