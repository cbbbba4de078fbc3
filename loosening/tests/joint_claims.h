// Old assertions that no new one upholds alone, but several do together.
#pragma once

#include "loosening/tests/uses.h"

namespace specgate::inline loosening {

// `0 < x < 9` may have become two assertions, or stand in both branches of an `if`.
bool is_upheld_jointly(const AssertionMatch& match, const Uses& uses);

}  // namespace specgate::inline loosening
