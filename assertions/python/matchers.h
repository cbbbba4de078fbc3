// The assertion methods of unittest, mock and their like, as conditions.
#pragma once

#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading::python {

// What the call asserts, or an absent term if it is no assertion.
Term condition_asserted_by(const Call& call);

// What pytest.raises, assertRaises and their like expect of a block or a callable.
struct ExpectedError {
    Term types;  // Absent if the call is none of them.
    Term pattern;
    Call call;  // Has no callee where a `with` block follows.
};

ExpectedError error_expected_by(const Call& call);

// The condition under which a handler for these types takes over.
Term anything_raises(const Term& types);

// Whether a handler for these types catches a failed assertion.
bool catches_failures(const Term& types);

// The exception that a call raised.
Term error_of(const Term& call);

}  // namespace specgate::inline assertions::reading::python
