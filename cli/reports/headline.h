// The one line that a reviewer reads of a verdict.
#pragma once

#include <string>

#include "gate/verdict/verdict.h"

namespace specgate::inline cli {

// What blocks, what a reviewer must weigh, how many checks ran, and in brackets the rest.
std::string headline_of(const Verdict& verdict);

// "pre-existing"
std::string bucket_label(Bucket bucket);

// Whether a finding of this bucket wants a reviewer's eye even where it does not block.
bool is_to_be_weighed(Bucket bucket);

// Whether the change adds this operation to the spec.
bool is_new_operation(const std::string& operation, const Verdict& verdict);

}  // namespace specgate::inline cli
