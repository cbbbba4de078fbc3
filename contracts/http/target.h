// The two parts of a request target, or of a URL.
#pragma once

#include <string>
#include <string_view>

namespace specgate::inline contracts {

// What stands before the first `?`.
std::string path_of(std::string_view target);

// What stands after it; empty if there is none.
std::string query_of(std::string_view target);

}  // namespace specgate::inline contracts
