// A path, a glob or a regular expression by which a runner names files.
#pragma once

#include <optional>
#include <string>

#include "specs/schemas/pattern.h"
#include "support/glob.h"

namespace specgate::inline loosening {

// Runners differ in syntax and in the folder that they start from, so it matches generously.
class PathPattern {
public:
    explicit PathPattern(const std::string& written);

    bool matches(const std::string& path) const;

    // It holds a variable, and so may mean anything.
    bool is_unknown() const { return is_unknown_; }

private:
    bool is_unknown_;
    Glob as_glob_;
    std::optional<Pattern> as_expression_;
};

}  // namespace specgate::inline loosening
