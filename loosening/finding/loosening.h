// A way in which a change made the tests weaker.
#pragma once

#include <string>
#include <vector>

#include "loosening/finding/kinds.h"
#include "support/error.h"

namespace specgate::inline loosening {

// An operation that has left the spec, or a field or header of its answers.
struct SpecRemoval {
    std::string operation;
    std::string field;  // As plain_name() has it; empty for the operation itself.

    bool operator==(const SpecRemoval&) const = default;
};

// Whether a change to the spec accounts for it.
struct Cover {
    bool covered = false;
    std::string sentence;  // The spec change that covers it, or what the spec still says.
    Position position;     // The spec line that the sentence speaks of, if there is one.
    std::string remedy;    // What would cover it: "raising x-max-latency-ms to 500".
    std::vector<SpecRemoval> removals;  // Those that it rests on, for the service to bear out.
};

// A further test or assertion that is gone for the same cause.
struct FurtherLoss {
    int line = 0;  // At base, in the same file.
    std::string before;
};

struct Loosening {
    Position position;  // At head, or at base for what is gone.
    Kind kind{};
    std::string test;    // The test's name; empty where the finding concerns no single test.
    std::string before;  // One line of source, or empty.
    std::string after;

    Cover cover;
    bool is_setting = false;  // Of a runner or of CI, which no spec change can cover.

    // What else lets it pass, as `policy.excuses` has it: "approval", "comment" and so on.
    std::string excuse;
    std::string excuse_reason;

    // What `before` and `after` don't show of its size, such as each assertion that it weakens.
    // Never displayed: it binds an approval, so it holds no position.
    std::string extent;

    std::vector<FurtherLoss> further_losses;
};

}  // namespace specgate::inline loosening
