// Reads from a refusal which members of the request it is about.
#pragma once

#include <string>

#include "contracts/http/http.h"
#include "contracts/http/inputs.h"

namespace specgate::inline contracts {

// What the refusal says, without the names and links that each of a service's errors has.
std::string complaint_in(const HttpResponse& refusal);

// The same for two complaints that differ only in numbers and in the values that they repeat.
std::string gist_of(const std::string& complaint, const Inputs& sent);

// Whether the complaint has the member's name, in any spelling, or repeats its value.
bool is_about(const std::string& complaint, const Inputs& sent, const Place& member);

// Whether it gives the whole path of a nested member, as in "owner.email is required".
bool spells_path(const std::string& complaint, const Place& member);

}  // namespace specgate::inline contracts
