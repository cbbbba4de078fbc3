// Keeps web pages from the mock's own routes, which show what clients have sent.
#pragma once

#include <string>
#include <vector>

#include "contracts/http/http.h"

namespace specgate::mocks {

// Throws a Refusal with 403 for a request from a page of another origin, or to a host name that
// someone else could have pointed at this machine. `trusted` are origins that may do either.
void require_admin_access(const HttpRequest& request, const std::vector<std::string>& trusted);

}  // namespace specgate::mocks
