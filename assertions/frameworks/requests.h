// The calls that send an HTTP request, in one step or through a builder.
#pragma once

#include <string_view>

#include "assertions/frameworks/host.h"
#include "assertions/model/term.h"

namespace specgate::inline assertions::reading {

// The request that a call sends in one step, or an absent term.
Term request_made_by(const Call& call, const Language& language);

// Records the request, and gives it.
Term read_request(const Call& call, Host& host);

bool is_method(std::string_view word);  // In lower case.
bool is_url(const Term& term);

}  // namespace specgate::inline assertions::reading
