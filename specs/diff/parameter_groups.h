// An object whose members each travel as a pair of their own is just a group of parameters:
// `?page=1&size=20` is the same request, whether the spec declares two parameters or one object.
#pragma once

#include <vector>

#include "specs/model/api.h"

namespace specgate::inline specs {

// The operation's parameters, with its members in place of each such group that `other` lacks.
std::vector<Parameter> ungrouped_parameters(const Operation& operation, const Operation& other);

}  // namespace specgate::inline specs
