// Sorts many texts without fetching two of them from memory for each comparison.
#pragma once

#include <string_view>
#include <vector>

namespace specgate {

// The indexes of the texts, in the order of a stable sort.
std::vector<size_t> order_of_texts(const std::vector<std::string_view>& texts);

}  // namespace specgate
