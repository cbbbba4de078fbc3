// A statement's place and wording, cheap enough to copy onto everything that it causes.
#pragma once

#include <string_view>

namespace specgate {

// The views point into the storage of the Suite that was read.
struct SourceLine {
    std::string_view file;
    int number = 0;         // From 1; 0 where there is no such line.
    std::string_view text;  // A wrapped statement is here in full.

    bool operator==(const SourceLine&) const = default;
};

}  // namespace specgate
