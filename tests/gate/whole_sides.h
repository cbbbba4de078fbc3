// Sides for the gate's reruns that are made of plain functions.
#pragma once

#include "gate/reruns/reruns.h"

namespace specgate {

// For a side that runs everything each time.
inline OpenChosenSide always_whole(const std::function<Run()>& open) {
    return
        [open] { return [run = open()](const std::set<std::string>& /*ids*/) { return run(); }; };
}

}  // namespace specgate
