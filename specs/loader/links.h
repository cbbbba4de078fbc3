// Reads the links from a response to other operations.
#pragma once

#include <vector>

#include "specs/loader/versions.h"

namespace specgate::inline specs {

// A flawed link is a warning. An `operationId` stays in `target` until resolve_links() runs.
std::vector<Link> read_links(Loading& loading, Node response);

// Names each link's target as name_of() does, and drops those that lead out of this spec.
void resolve_links(Loading& loading, std::vector<Operation>& operations);

}  // namespace specgate::inline specs
