// Finds the security schemes that are the same under another name.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "specs/diff/operation_pairs.h"

namespace specgate::inline specs {

// How a credential travels, in words: "Bearer authorization".
std::string wire_form_of(const SecurityScheme& scheme);

// The new name for each old one that has changed. A scheme is renamed if its name is gone, and a
// new one that travels alike has taken its place in more operations than any other has.
std::map<std::string, std::string> find_scheme_renames(const Api& before, const Api& after,
                                                       const std::vector<OperationPair>& pairs);

}  // namespace specgate::inline specs
