// Members of values that the tests don't define.
#pragma once

#include <string_view>

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

// `object.name`.
Term member_of(const Term& object, std::string_view name, const Language& language);

// What a matcher means by a key of an object, and the same as reading it would give.
Term field_of(const Term& object, const Term& key, const Language& language);

// `object.name` or `object.getName()`, if it is one that many libraries have.
Term known_member(const Term& object, std::string_view name, const Language& language);

// A constant of a library, such as `math.inf` or `HTTPStatus.OK`, or an absent term.
Term library_constant(const Term& owner, std::string_view name);

}  // namespace specgate::inline assertions::reading
