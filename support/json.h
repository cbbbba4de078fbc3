// The JSON type by name only. Source files that use values include <nlohmann/json.hpp>.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace specgate {

using Json = nlohmann::json;

}  // namespace specgate
