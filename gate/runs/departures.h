// Explains why head lacks some of a suite's tests: they were renamed, or went with their code.
#pragma once

#include <vector>

#include "gate/verdict/both_sides.h"
#include "gate/verdict/verdict.h"
#include "loosening/finding/report.h"

namespace specgate::inline gate {

// A test whose removal is a loosening that a spec change covers counts as gone with its code.
std::vector<DepartedTest> departed_tests_in(const LooseningReport& report, const Policy& policy);

// Gives head's renamed results their former ids, and marks base's that head rightly lacks.
void explain_departures(const std::vector<DepartedTest>& departed, BothSides& sides);

}  // namespace specgate::inline gate
