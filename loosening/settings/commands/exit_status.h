// Follows a command's failure through the script around it.
#pragma once

#include <string>

#include "loosening/settings/commands/shell_commands.h"

namespace specgate::inline loosening {

// The shell's options when the script starts.
struct ShellMode {
    bool stops_on_error = false;  // set -e
    bool fails_pipes = false;     // set -o pipefail
};

struct FailureCourse {
    enum End { fails_script, ignored, retried, never_reached };

    End end = fails_script;
    int line = 1;          // In the script, of what decides it.
    std::string spelling;  // What to look for from that line on.
};

FailureCourse follow_failure(const ShellScript& script, const ShellCommand& failing,
                             ShellMode mode);

}  // namespace specgate::inline loosening
