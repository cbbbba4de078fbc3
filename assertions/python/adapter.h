// Reads pytest and unittest suites into the assertion model.
#pragma once

#include "assertions/frameworks/language.h"

namespace specgate::inline assertions::reading::python {

SuiteChange read_suites(const TreeChange& change, const TestFiles& test_files,
                        const Language& language);

}  // namespace specgate::inline assertions::reading::python
