// Whether and how a write can be undone by writing again what a read showed before it.
#pragma once

#include <string>
#include <vector>

#include "contracts/http/inputs.h"

namespace specgate::inline contracts {

// An object as a read showed it, and the write that could bring it back.
struct FormerState {
    const Operation* writer = nullptr;
    const Content* content = nullptr;  // In which the writer takes it.
    Json value;
    std::vector<const Schema*> shown_as;  // What the spec says that the read shows.
};

// Why the state could not be brought back faithfully after `write`; empty if it could.
std::string obstacle_to_undoing(const FormerState& former, const Inputs& write);

// The valid bodies that would bring it back from `present`, the most faithful first.
std::vector<Json> undoing_bodies(const FormerState& former, const Json& present);

// Whether all that the writer takes has its former value, and nothing else is lost.
bool is_as_before(const FormerState& former, const Json& present);

}  // namespace specgate::inline contracts
