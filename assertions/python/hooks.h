// The hooks in a conftest.py that keep tests from running, or from failing.
#pragma once

#include <vector>

#include "assertions/python/discovery.h"

namespace specgate::inline assertions::reading::python {

// The ways around a test that the hooks open.
std::vector<Bypass> bypasses_by_hooks(const Module& conftest, const CollectedTest& test);

}  // namespace specgate::inline assertions::reading::python
