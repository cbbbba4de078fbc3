// The built-in functions and methods whose meaning matters to assertions.
#pragma once

#include <optional>
#include <string_view>

#include "gate/loosening/python/call.h"

namespace specgate::python {

// The result of a call that has no effects, or an absent term for any other call.
Term evaluate_library_call(const Call& call);

// A name from outside the repository. Built-in exceptions know their parents.
Term external_name(std::string_view full_name);

// `object.name`, for an object that the tests don't define.
Term external_attribute(const Term& object, std::string_view name);

// What iterating over a collection yields, if that is known.
std::optional<Terms> elements_of(const Term& collection);

// What stands for every element of a collection whose elements are not known.
Term element_of(const Term& collection);

bool is_logging(const Call& call);

}  // namespace specgate::python
