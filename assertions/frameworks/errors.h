// Errors that are raised, and the types that name them.
#pragma once

#include <functional>

#include "assertions/model/recorder.h"

namespace specgate::inline assertions::reading {

// A type with the parents that it is known to have. Those of nearly every error become wildcards.
Term as_type(const Term& type);

// Without a type, any error will do.
Term raises(const Term& source, const Term& type);
Term anything_raises(const Term& type);

Term thrown_by(const Term& source);
bool is_thrown(const Term& term);
Term message_of(const Term& error);

// For an error that was caught, this is the same as that it was raised.
Term is_instance(const Term& value, const Term& type);

// What `with pytest.raises(Error, match=pattern)` demands of its block. The pattern may be absent.
Term expected_error(const Term& type, const Term& pattern);
bool is_expected_error(const Term& term);

// Asserts that `run` raises what is expected, and gives that error.
Term assert_raised(const Term& expected, const std::function<Term()>& run, Recorder& recorder);

}  // namespace specgate::inline assertions::reading
