// Assertions that are steps of a request: supertest, REST Assured, MockMvc and WebTestClient.
#pragma once

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

Term read_response_check(const Call& call, Host& host);

}  // namespace specgate::inline assertions::reading
