// The parts of a response, as the same terms whichever client reads them.
#pragma once

#include <string_view>

#include "assertions/frameworks/language.h"
#include "assertions/model/term.h"

namespace specgate::inline assertions::reading {

// `status`, `headers`, `body` and their like. The name is plain and without "get".
Term response_part(const Term& response, std::string_view name, const Language& language);

Term json_of(const Term& text);
Term json_at(const Term& response, const Term& path);  // Such as `$.items[0].id`.
Term header_of(const Term& response, const Term& name);
Term text_of(const Term& response);

// Whether a value is parsed JSON or a response's headers, whose fields are items.
bool is_data(const Term& term);
Term item_of(const Term& collection, const Term& key);

// `http.StatusOK`, `HttpStatus.NOT_FOUND`, `http.MethodGet`.
Term http_constant(const Term& catalogue, std::string_view name);

}  // namespace specgate::inline assertions::reading
