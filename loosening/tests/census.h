// Which tests a change took away or renamed, and how many assertions each side has.
#pragma once

#include <vector>

#include "loosening/finding/report.h"
#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

std::vector<DepartedTest> find_departed_tests(const SuiteChange& change, const Heirs& heirs);

// As they are written: one that runs for many rows counts once, and a helper's once for each call.
size_t count_assertions(const Suite& suite);

}  // namespace specgate::inline loosening
