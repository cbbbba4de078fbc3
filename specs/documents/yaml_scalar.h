// What an unquoted YAML scalar means.
#pragma once

#include <string>

#include "support/json.h"

namespace specgate::inline specs {

// By YAML 1.2, as OpenAPI prescribes: `no`, `on`, `12:30` and dates are text. So is `01234`, which
// is no JSON number, and would lose its zero as one.
Json read_plain_scalar(const std::string& text);

}  // namespace specgate::inline specs
