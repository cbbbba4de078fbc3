// Requests, responses and statuses, as Python's HTTP clients spell them.
#pragma once

#include <string_view>

#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading::python {

// Each of these gives an absent term for what is none of its business.

Term request_made_by(const Call& call);

// `response.status_code`, `response.ok`, `response.elapsed` and their like.
Term response_attribute(const Term& response, std::string_view name);

// The number behind a name such as `http.HTTPStatus.OK` or `status.HTTP_404_NOT_FOUND`.
Term status_named(std::string_view full_name);

}  // namespace specgate::inline assertions::reading::python
