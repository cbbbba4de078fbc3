// How much a spec or a value may ask of specgate. docs/reference/limits.md states these for users.
#pragma once

#include <cstddef>

namespace specgate::inline specs {

// In one file or body. The largest public spec has about a million.
constexpr size_t max_json_values = 4'000'000;

// What all of a file's YAML aliases stand for. A few lines of them can stand for billions.
constexpr size_t max_aliased_values = 2'000'000;
constexpr size_t max_aliased_bytes = size_t{128} << 20;

// Schemas that lead to each other without going into the value, by `$ref`, `allOf` and the like.
constexpr size_t max_reference_chain = 500;

// One evaluation may apply this many schemas, and more for each value that it is given.
constexpr size_t max_evaluation_steps = 5'000'000;
constexpr size_t evaluation_steps_for_each_value = 200;

}  // namespace specgate::inline specs
