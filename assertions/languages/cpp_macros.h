// The macros of GoogleTest and Catch2, and those that the tests define.
#pragma once

#include "assertions/syntax/lowering.h"

namespace specgate::inline assertions::reading {

// A definition without a return type is a test if its name is `TEST` or the like.
Code lower_test_macro(Code definition, const Node& declarator, const Lowering& lowering);

// Joins `TEST_CASE("title")` with the block after it, which the grammar sees as two statements.
Code lower_cpp_statements(const Node& node, const Lowering& lowering);
Code lower_cpp_condition(const Node& node, const Lowering& lowering);

Code lower_macro_definition(const Node& node, const Lowering& lowering);

}  // namespace specgate::inline assertions::reading
