// All that a loosening does, which is more than its two quoted lines show.
#pragma once

#include <string>

#include "loosening/tests/diagnosis.h"

namespace specgate::inline loosening {

// For Loosening::extent: the test, the whole statements, and the claims with their values.
std::string extent_of(const AssertionMatch& match, const Diagnosis& diagnosis);

}  // namespace specgate::inline loosening
