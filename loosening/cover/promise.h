// What each version of the spec promises of a field or header, and whether the change in that
// promise accounts for all that a test now lets pass.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "loosening/cover/cover.h"
#include "loosening/cover/field_claims.h"
#include "specs/model/api.h"
#include "specs/schemas/schema.h"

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

// The same, but it also tries without first steps such as `json`, which only lead to the body.
std::optional<Promise> find_promise_behind(const Response& response, ResponsePlace place);

// Whether a value, a size, or a value's type alone is allowed.
bool allows(const Promise& promise, const Json& value, Aspect aspect);

// Those of its `enum` or `const`.
std::vector<Json> listed_values_of(const Promise& promise);

// Every schema that may apply.
Conjunction schemas_of(const Promise& promise);

struct PromiseChange {
    std::string operation;
    Promise base;
    std::optional<Promise> head;  // Nothing if the field is gone.
    Position owner;               // Where it was, at head.
};

// These two are for a field that both sides have. `after` is when the test passes now, with its
// new guards.
Cover cover_edited_claim(const Claim& before, const Claim& after, const PromiseChange& change);
Cover cover_dropped_claim(const Claim& before, const PromiseChange& change);

// Whether the spec tells the two expected values apart: it refuses one of them on either side.
bool tells_apart(const Claim& before, const Claim& after, const PromiseChange& change);

struct TrialValue {
    Json value;
    Aspect aspect = Aspect::value;
    std::string wording;  // What follows "to be": "500", "a string", "of size 3".
};

// Each value that is named, the numbers on both sides of each bound, a text that nothing names, and
// one value of each type where types are claimed. Null is not among them.
std::vector<TrialValue> trial_values_for(const Claim& before, const Claim& after,
                                         const Promise& base, const Promise& head);

}  // namespace specgate::inline loosening
