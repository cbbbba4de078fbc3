// Whether a change to the spec accounts for a loosening.
#pragma once

#include <string>
#include <vector>

#include "gate/loosening/judging/diagnosis.h"
#include "support/error.h"

namespace specgate {

struct Cover {
    bool covered = false;
    std::string sentence;  // The spec change that covers it, or what the spec still says.
    Position position;
};

Cover find_cover(const Fate& fate, Kind kind, const std::vector<ApiChange>& apis);

}  // namespace specgate
