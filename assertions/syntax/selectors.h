// Picks nodes out of a syntax tree.
#pragma once

#include <string_view>
#include <vector>

#include "assertions/syntax/tree.h"

namespace specgate::inline assertions::reading {

using Nodes = std::vector<const Node*>;

// A selector is a path such as `parameters/*`. Each step is a field, a kind, a position (from the
// end if negative), `*` for every child, or `2..` for those from a position on. Commas join paths.
Nodes select(const Node& node, std::string_view selector);

// An empty node if the selector picks none.
const Node& select_one(const Node& node, std::string_view selector);

}  // namespace specgate::inline assertions::reading
