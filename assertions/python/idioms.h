// What can be told about a piece of Python from its wording alone.
#pragma once

#include <string_view>

#include "assertions/syntax/tree.h"

namespace specgate::inline assertions::reading::python {

// `self.fail()`, `pytest.fail()`, `assert False` or `raise AssertionError`.
bool is_failure(const Node& statement);

// Whether a block ends by failing or by raising, so that the test cannot pass through it.
bool ends_badly(const Node& block);

// Whether a function has a `return` with anything but False or None.
bool may_return_true(const Node& node);

// Empty for the `*` and `/` that separate parameters.
std::string_view name_of_parameter(const Node& parameter);

// Whether a function outside the tests' folders is an assertion helper all the same.
bool is_assertion_helper(const Node& function);

// `x` in `x as y`, and `y` in the `with` item or `except` clause that holds `x as y`.
const Node& without_alias(const Node& node);
const Node& alias_in(const Node& parent);

// Whether an `if` guards what runs only when the file is a script.
bool is_main_guard(const Node& statement);

}  // namespace specgate::inline assertions::reading::python
