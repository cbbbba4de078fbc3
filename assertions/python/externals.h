// Names and attributes that the repository does not define.
#pragma once

#include <string_view>

#include "assertions/model/term.h"

namespace specgate::inline assertions::reading::python {

// A name from outside the repository. Built-in exceptions know their parents.
Term external_name(std::string_view full_name);

// `object.name`, for an object that the tests don't define.
Term external_attribute(const Term& object, std::string_view name);

}  // namespace specgate::inline assertions::reading::python
