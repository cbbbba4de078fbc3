// The end of a command's output, for the message that says how it failed.
#pragma once

#include <string>
#include <string_view>

namespace specgate::inline runner {

// Starts with a line break; or is empty, if the command wrote nothing.
std::string quote_output(std::string_view output);

}  // namespace specgate::inline runner
