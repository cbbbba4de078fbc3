// The Model Context Protocol server, on standard input and output.
#pragma once

namespace specgate::inline cli::mcp {

// Serves the current folder until the input ends and every call is answered, or a signal comes.
void serve();

}  // namespace specgate::inline cli::mcp
