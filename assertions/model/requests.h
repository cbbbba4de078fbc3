// The HTTP requests that a test sends, as terms.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "assertions/model/term.h"

namespace specgate::inline assertions {

// Stands in a URL for a part that is known only when the test runs.
constexpr std::string_view unknown_part = "{}";

// A request for a method, which may be unknown and so empty, and a URL.
Term make_request(std::string_view method, const Term& url, Terms inputs);

// A URL with "{}" for what is unknown.
std::string template_of(const Term& url);

// The path in that: "/orders/{}". Nothing if it shows no path.
std::optional<std::string> path_in(const Term& url);

// The request that a comment such as `specgate: GET /orders` names, or an absent term.
Term request_named_by(std::string_view comment);

}  // namespace specgate::inline assertions
