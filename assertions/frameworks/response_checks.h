// Assertions that are steps of a request: supertest, REST Assured, MockMvc and WebTestClient.
#pragma once

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

// Those that mean the same in any language, such as `then().statusCode(200)`.
Term read_response_check(const Call& call, Host& host);

// `request.expect(200)`. A language lists this and the next among its `readers`.
Term read_supertest(const Call& call, Host& host);

// Spring's `status()` and `expectStatus()` begin an expectation on a part of the last response.
Term read_spring_matcher(const Call& call, Host& host);

}  // namespace specgate::inline assertions::reading
