// Tells from a name that its value is a credential.
#pragma once

#include <string_view>

namespace specgate {

// For a variable, header, parameter or property, in any spelling: DB_PASS, apiKey, x-auth-token.
bool is_secret_name(std::string_view name);

}  // namespace specgate
