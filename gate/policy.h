// How strict the gate is.
#pragma once

namespace specgate {

struct Policy {
    bool spec_excuses = true;      // A matching spec change covers a loosening.
    bool loosening_blocks = true;  // Otherwise loosenings are only reported.
    bool flaky_blocks = false;     // Even a flake that base shares blocks.
};

}  // namespace specgate
