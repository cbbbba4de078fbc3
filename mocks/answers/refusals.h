// The response that tells a client why it is refused.
#pragma once

#include <string>

#include "mocks/answers/composer.h"
#include "mocks/requests/refusal.h"

namespace specgate::mocks {

// The operation's own response for the status, else its range's, else its default, else
// problem+json. Either way the violations are in a header too. The choice's status is ignored.
HttpResponse write_refusal(const Refusal& refusal, const Composer& composer, ResponseChoice choice);

// One line of ASCII JSON, short enough for any client.
Header violations_header(std::vector<Flaw> flaws);

}  // namespace specgate::mocks
