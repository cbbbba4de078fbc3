// Reads a claim in terms of JSON: the fields that it is about, and the values that pass it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assertions/model/claim.h"
#include "support/json.h"

namespace specgate::inline loosening {

constexpr const char* every_item = "*";

struct ResponsePlace {
    bool is_header = false;
    std::vector<std::string> steps;  // As plain_name() has them.
};

enum class Aspect { value, size, type };

struct PlaceRead {
    ResponsePlace place;
    Aspect aspect = Aspect::value;
    Term stand_in;  // For a value that is missing, if the test names one.
};

// The field or header that a subject reads. It has no steps if it is the whole body, or neither.
PlaceRead read_of(const Term& subject);

ResponsePlace place_within(ResponsePlace place, std::string_view key);

bool is_same_place(const ResponsePlace& first, const ResponsePlace& second);

// Whether a first step may be a client's way to the body, as `json` and `data` are.
bool may_be_envelope(const std::string& step);

// What stands in a list or an object for a value that the test computes.
constexpr const char* computed_value = "\x01 computed";

// The value that a test writes out. Nothing if the term as a whole is computed.
std::optional<Json> json_of(const Term& term);

// An integer where the number is whole.
Json json_number(double number);

// The claims that must all hold, with one for each key where an object is expected.
std::vector<Claim> single_claims_of(const Claim& claim);

// For `"total" in body`, the member; for alternatives, that of the first.
ResponsePlace place_claimed_by(const Claim& claim);

// Whether the claim asks for no more than that a value is there.
bool asks_for_presence(const Claim& claim);

// `value` is null for a field that is missing; with Aspect::size it is the size. Nothing if the
// claim depends on anything else.
std::optional<bool> passes(const Claim& claim, const ResponsePlace& place, const Json* value,
                           Aspect aspect);

}  // namespace specgate::inline loosening
