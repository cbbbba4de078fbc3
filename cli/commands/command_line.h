// Reads the command line and runs the command that it names.
#pragma once

namespace specgate::inline cli {

// Returns the exit code.
int run_command_line(int argc, char** argv);

}  // namespace specgate::inline cli
