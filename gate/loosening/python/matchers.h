// The assertion methods of unittest, mock and their like, as conditions.
#pragma once

#include <string_view>

#include "gate/loosening/python/call.h"

namespace specgate::python {

// What the call asserts, or an absent term if it is no assertion.
Term condition_asserted_by(const Call& call);

// One link of a comparison, with pytest.approx understood.
Term compare(std::string_view symbol, const Term& left, const Term& right);

// What pytest.raises, assertRaises and their like expect of a block or a callable.
struct ExpectedError {
    Term types;  // Absent if the call is none of them.
    Term pattern;
    Call call;  // Has no callee where a `with` block follows.
};

ExpectedError error_expected_by(const Call& call);

// `value` is close to `expected`, by the tolerances that the call names.
Term closeness(const Term& value, const Term& expected, const Call& call);

// The exception that a call raised.
Term error_of(const Term& call);

}  // namespace specgate::python
