// Ends what a killed run has left running.
#pragma once

#include <string>

namespace specgate {

// A process has a run's mark if it inherited it in its environment, or if one of its standard
// streams is that run's scratch file. Its whole group ends with it.
void end_marked_processes(const std::string& mark);

}  // namespace specgate
