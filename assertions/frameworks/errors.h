// Errors that are raised, and the types that name them.
#pragma once

#include "assertions/model/term.h"

namespace specgate::inline assertions::reading {

// The types that nearly every error has become wildcards.
Term as_type(const Term& type);

// Without a type, any error will do.
Term raises(const Term& source, const Term& type);

Term thrown_by(const Term& source);
bool is_thrown(const Term& term);
Term message_of(const Term& error);

// For an error that was caught, this is the same as that it was raised.
Term is_instance(const Term& value, const Term& type);

}  // namespace specgate::inline assertions::reading
