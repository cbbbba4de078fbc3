// Keeps two gates in one working tree from disturbing each other's commands.
#pragma once

#include <memory>

#include "gate/plan/gate_plan.h"
#include "support/folder_lock.h"

namespace specgate::inline gate {

// Where the commands share something, as `setup`, `reset`, `stop` or a fixed port show, waits for
// any other gate to finish with them. Otherwise gives null at once.
std::unique_ptr<FolderLock> await_turn(const Change& change, const GatePlan& plan,
                                       const Progress& progress);

}  // namespace specgate::inline gate
