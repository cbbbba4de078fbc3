// Members of values that the tests don't define. The parts of a response are the same terms
// whichever client reads them.
#pragma once

#include <string_view>

#include "assertions/frameworks/host.h"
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

// `object.name`.
Term member_of(const Term& object, std::string_view name, const Language& language);

// What a matcher means by a key of an object, and the same as reading it would give.
Term field_of(const Term& object, const Term& key, const Language& language);

// `object.name` or `object.getName()`, if it is one that many libraries have.
Term known_member(const Term& object, std::string_view name, const Language& language);

// A constant of a library, such as `math.inf`, `HTTPStatus.OK` or `http.MethodGet`.
Term library_constant(const Term& owner, std::string_view name);

}  // namespace specgate::inline assertions::reading
