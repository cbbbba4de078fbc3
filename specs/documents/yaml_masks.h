// Gets valid YAML past the two faults for which yaml-cpp 0.7 refuses it.
//
// It takes every `?` within brackets for the start of a key, as in `[/orders?page=2]`, and it
// cannot join the two escapes that JSON writes for an emoji. Both are hidden from it behind the
// noncharacters that Unicode reserves for such use, and are put back in each scalar that it reads.
#pragma once

#include <string>
#include <string_view>

namespace specgate::inline specs {

// Every line keeps its number.
std::string mask_yaml(std::string_view text);

std::string unmask_scalar(std::string scalar);

}  // namespace specgate::inline specs
