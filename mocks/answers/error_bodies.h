// Makes a made-up error say what went wrong.
#pragma once

#include <string>

#include "mocks/answers/reply.h"

namespace specgate::mocks {

// Sets properties such as "code" and "message", as far as the schema allows. An example or a
// fixture stays as it is.
void tell_the_cause(const std::string& cause, Reply& reply);

}  // namespace specgate::mocks
