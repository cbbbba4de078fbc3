// Python's comparisons and their idioms, as conditions.
#pragma once

#include <string_view>

#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading::python {

// One link of a comparison, with pytest.approx understood.
Term compare(std::string_view symbol, const Term& left, const Term& right);

// `expected`, with the tolerances that the call names.
Term approximately(const Term& expected, const Call& call);

Term subset(const Term& part, const Term& whole);

}  // namespace specgate::inline assertions::reading::python
