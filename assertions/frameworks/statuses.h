// The table of HTTP status names, as every language and library spells them.
//
// Each function gives an absent term for a name that it does not know.
#pragma once

#include <string_view>

#include "assertions/model/term.h"

namespace specgate::inline assertions::reading {

// The number for `NOT_FOUND`, `NotFound` or `not_found`, where a status is known to be meant.
Term status_called(std::string_view name);

// The number for a member of `owner`, if their names show that it is a status:
// `HttpStatus.NOT_FOUND`, `http.StatusNotFound`, `status.HTTP_404_NOT_FOUND`.
Term status_constant(std::string_view owner, std::string_view name);

// The number for a value that a response's status is compared with. That is enough to tell what
// `Status.NOT_FOUND` or `NOT_FOUND.value()` means, which elsewhere could be any enumeration.
Term status_meant_by(const Term& expected);

// Whether a member's plain name, without "get", takes the number out of a status.
bool gives_status_number(std::string_view name);

// What a name such as `successful` or `is4xxClientError` says of `status`.
Term status_class_called(std::string_view name, const Term& status);

}  // namespace specgate::inline assertions::reading
