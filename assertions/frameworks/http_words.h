// The names of HTTP's methods and statuses, which every language spells much alike.
#pragma once

#include <string_view>

#include "assertions/model/term.h"

namespace specgate::inline assertions::reading {

bool is_method(std::string_view word);  // In lower case.
bool is_url(const Term& term);

// The number for `NOT_FOUND`, `NotFound` or `not_found`, or an absent term.
Term status_called(std::string_view name);

// What a name such as `successful` or `is4xxClientError` says of a status, or an absent term.
Term status_class_called(std::string_view name, const Term& status);

}  // namespace specgate::inline assertions::reading
