// A few lines of a spec, to be shown beside a finding.
#pragma once

#include <string>
#include <vector>

#include "support/error.h"

namespace specgate::inline gate {

struct SpecLines {
    Position position;  // Of the line that is the point.
    int first_line = 1;
    std::vector<std::string> lines;
    bool is_from_base = false;
};

}  // namespace specgate::inline gate
