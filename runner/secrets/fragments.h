// Finds pieces of secrets in a text, as a runner leaves them that shortens, wraps or escapes it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "runner/secrets/skeleton.h"

namespace specgate::inline runner {

class FragmentFinder {
public:
    void add(std::string_view secret);

    // Only pieces that are not there by chance: long ones, random ones, those beside an ellipsis,
    // and whole secrets with an escape in them.
    std::vector<TextSpan> find_in(std::string_view text) const;

private:
    struct Seed {
        size_t secret = 0;
        size_t offset = 0;
    };

    std::vector<std::string> skeletons_;
    std::multimap<std::string, Seed, std::less<>> seeds_;  // By their first letters, in lower case.
};

}  // namespace specgate::inline runner
