// The fixed order in which cases run, and which of them may overlap.
#pragma once

#include <vector>

#include "contracts/cases/suite.h"

namespace specgate::inline runner {

// Cases of one operation, which run one after the other.
using Lane = std::vector<Case>;

// When the resources that a stage's cases use are deleted.
enum class Tidying {
    later,       // With a later stage's.
    at_end,      // Its cases only read, so they share them.
    after_each,  // Its cases write, so each leaves the next only the untouched parents.
};

struct Stage {
    std::vector<Lane> lanes;  // They may run at the same time, if they only read.
    Tidying tidying = Tidying::after_each;
};

bool only_reads(const Stage& stage);

// In the order in which they run.
std::vector<const Case*> cases_in(const std::vector<Stage>& stages);

// Each operation's first case comes before its others, so that its first call is its own. Then come
// the reads, the valid writes, and the invalid writes, which may leave bad data behind. Last are
// the operations that act on the service as a whole, since one may switch it off. `only` keeps the
// cases whose id holds that text, in which `*` stands for any run.
std::vector<Stage> schedule_cases(const ContractSuite& suite, const std::vector<std::string>& only);

}  // namespace specgate::inline runner
