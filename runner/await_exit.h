// Waits for a command that has a time limit.
#pragma once

#include <optional>

#include "support/interrupt.h"
#include "support/process.h"

namespace specgate {

// Its exit code; nothing if the limit passes first. Throws Interrupted on Ctrl-C.
std::optional<int> await_exit(const Process& process, Seconds limit);

}  // namespace specgate
