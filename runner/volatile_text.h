// Masks what differs from one run or checkout to the next, although the test is the same.
#pragma once

#include <string>
#include <string_view>

namespace specgate {

// Stands for the folders of an absolute path.
constexpr std::string_view folder_mask = "<dir>";

// Puts <uuid>, <time>, <address>, <port>, <tmp> and <dir> in place of such values.
std::string mask_volatile(std::string_view text);

// Whether two messages differ in no more than such values, line numbers and durations.
bool say_the_same(std::string_view first, std::string_view second);

}  // namespace specgate
