// Values that belong to one case, so that it collides with no other and with no stored data.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "contracts/http/http.h"
#include "contracts/http/inputs.h"

namespace specgate::inline contracts {

// The same for the same text: a case's id, say.
int seed_of(std::string_view text);

// A text may have a fixed shape around a part that is unique, as "uq100000.example." has. Whatever
// gives such a text another value changes only that part.
std::string unique_part(int seed);
bool has_unique_part(const Json& value);

// A valid id or name that no service is likely to hold. Nothing where the schema allows only few.
std::optional<Json> unheard_of(const Inputs& inputs, const Place& place, int seed);

// Whether the value is one that an example or a default gives.
bool is_written_in_spec(const Inputs& inputs, const Place& place);

using PlaceFilter = std::function<bool(const Place&)>;

// Gives the seed's own text to each invented name, title or address in the body, unless it `stays`.
void personalise(Inputs& inputs, int seed, const PlaceFilter& stays);

// Whether the refusal says that something exists already.
bool tells_of_duplicate(const HttpResponse& response);

// The same for whatever the refusal may be about, the spec's examples included. A text that is
// `tested` keeps its length and its beginning. Returns the places that changed.
std::vector<Place> avoid_conflict(Inputs& inputs, int seed, const HttpResponse& refusal,
                                  const PlaceFilter& stays, const std::optional<Place>& tested);

}  // namespace specgate::inline contracts
