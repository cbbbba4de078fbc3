// What an unquoted YAML scalar means.
#pragma once

#include <string>

#include "support/json.h"

namespace specgate {

// By YAML 1.2's core schema, as OpenAPI prescribes: `no`, `on`, `12:30` and dates are text.
Json read_plain_scalar(const std::string& text);

}  // namespace specgate
