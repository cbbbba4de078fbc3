// Finds a secret as it stands, without taking every word that looks like it for one.
#pragma once

#include <string_view>
#include <vector>

#include "runner/secrets/skeleton.h"

namespace specgate::inline runner {

// A short secret is not found within a word. A plain word such as "test" or "postgres" is found
// only where it stands alone as a value: not in /test, test_cart, "postgres": or postgres://.
std::vector<TextSpan> find_whole_secret(std::string_view secret, std::string_view text);

}  // namespace specgate::inline runner
