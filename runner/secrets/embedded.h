// Finds the credentials inside a longer text, such as a URL or a connection string.
#pragma once

#include <string_view>
#include <vector>

#include "runner/secrets/skeleton.h"

namespace specgate::inline runner {

// The password of each "scheme://user:password@host", or the token that stands for both.
std::vector<TextSpan> find_url_credentials(std::string_view text);

// Each value after a secret's name and "=" or '":', as in "Password=x;", "?token=x" and JSON.
std::vector<TextSpan> find_named_credentials(std::string_view text);

// Those of them that stand in a list with semicolons, as in "Host=db;Password=x". Unlike the
// others, they are not mistaken for source code or a request's form.
std::vector<TextSpan> find_connection_passwords(std::string_view text);

}  // namespace specgate::inline runner
