// Values for a member that its description, its name or a refusal hints at.
#pragma once

#include <string>
#include <vector>

#include "contracts/http/inputs.h"

namespace specgate::inline contracts {

// The words that the descriptions quote, as in "Either 'file' or 'folder'".
std::vector<std::string> described_values(const std::vector<const Schema*>& schemas);

// Whether services commonly want a text of this name to have some form, as `color` and `url`.
bool has_common_form(const std::string& name);

// Valid values other than the one that the member has, the likeliest first.
std::vector<Json> hinted_values(const Inputs& inputs, const Place& member,
                                const std::string& complaint);

}  // namespace specgate::inline contracts
