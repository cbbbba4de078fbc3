// A fingerprint of what some documents say. Their layout and comments don't count.
#pragma once

#include <string>
#include <vector>

namespace specgate::inline specs {

class Document;

std::string digest_of(const std::vector<const Document*>& documents);

}  // namespace specgate::inline specs
