// Go's composite literals, whose meaning depends on a type that they often leave out.
#pragma once

#include "assertions/syntax/lowering.h"

namespace specgate::inline assertions::reading {

// A table's row becomes a map with every field of its struct, whether it names them or not.
Code lower_go_literal(const Node& node, const Lowering& lowering);

}  // namespace specgate::inline assertions::reading
