// The words that a name is made of.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace specgate {

// In lower case: "pet", "id" for "petID", "pet_id" and "Pet-Id".
std::vector<std::string> split_words(std::string_view name);

}  // namespace specgate
