// What one version of the spec says of a field or header of a response.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loosening/cover/place.h"
#include "specs/schemas/schema.h"

namespace specgate::inline specs {
struct Response;
}

namespace specgate::inline loosening {

struct Promise {
    std::string name;            // "`/items/*/price`", "the header `ETag`"
    ResponsePlace place;         // Without the steps that only led to the body.
    std::vector<bool> required;  // For each step: whether it must be there.
    std::vector<Conjunction> alternatives;
    std::vector<std::string> media_types;  // Instead of those, for Content-Type.
    Position position;
};

// Nothing where the response does not name the place.
std::optional<Promise> find_promise(const Response& response, const ResponsePlace& place);

// The same, where the place's first steps may be the client's own.
std::optional<Promise> find_promise_behind(const Response& response, ResponsePlace place);

// Whether a value, a size, or a value's type alone is allowed.
bool allows(const Promise& promise, const Json& value, Aspect aspect);

// Those of its `enum` or `const`.
std::vector<Json> listed_values_of(const Promise& promise);

// Every schema that may apply.
Conjunction schemas_of(const Promise& promise);

}  // namespace specgate::inline loosening
