// Lets a page on any origin call the mock, with credentials, and read every header.
#pragma once

#include "contracts/http/http.h"

namespace specgate::mocks {

bool is_preflight(const HttpRequest& request);

// Allows whatever is asked for, so that the page gets to see the answer to the request itself,
// also where that is a 404 or a 405.
HttpResponse answer_preflight(const HttpRequest& request);

void add_cors_headers(const HttpRequest& request, HttpResponse& response);

}  // namespace specgate::mocks
