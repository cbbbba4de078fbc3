// Recognises a request as one of the spec's named examples.
#pragma once

#include <string>

#include "contracts/http/inputs.h"

namespace specgate::mocks {

// The name that a response has an example of, and whose every request example equals the input
// that it belongs to. Of several, the one that speaks of most inputs. Empty if there is none.
std::string find_named_example(const Operation& operation, const Inputs& inputs);

}  // namespace specgate::mocks
