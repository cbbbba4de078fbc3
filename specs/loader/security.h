// Reads which credentials an operation asks for, and where each travels.
#pragma once

#include <vector>

#include "specs/loader/versions.h"

namespace specgate::inline specs {

// The operation's own requirements, or else the spec's.
std::vector<SecurityRequirement> read_security(Loading& loading, Node operation);

// Of every scheme that the spec defines.
std::vector<std::string> read_scheme_names(Loading& loading);

}  // namespace specgate::inline specs
