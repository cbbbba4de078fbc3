// Follows a command's failure through the script around it.
#pragma once

#include <vector>

#include "loosening/settings/commands/shell_commands.h"

namespace specgate::inline loosening {

// The shell's options when the script starts.
struct ShellMode {
    bool stops_on_error = false;  // set -e
    bool fails_pipes = false;     // set -o pipefail
};

enum class FailureFate { fails_script, ignored, retried, never_reached };

struct FailureCourse {
    FailureFate match = FailureFate::fails_script;
    size_t cause = 0;  // The index of the command that decides it.
};

FailureCourse follow_failure(const std::vector<ShellCommand>& commands, size_t failing,
                             ShellMode mode);

}  // namespace specgate::inline loosening
