// A part of the change that cannot be judged, since base's version of it cannot be read.
#pragma once

#include <string>

namespace specgate::inline gate {

// It makes the verdict inconclusive. A person can approve it, or a broken file could not be mended.
struct BlindSpot {
    std::string reason;
    std::string at_head;  // Stands for head's version, so that an approval holds for no other.
};

}  // namespace specgate::inline gate
