// The values that a request carries, before they are written as HTTP.
#pragma once

#include <map>
#include <string>

#include <nlohmann/json.hpp>

#include "specs/model/api.h"

namespace specgate::inline contracts {

struct Inputs {
    std::map<const Parameter*, Json> parameters;  // In the operation's order.
    const Content* content = nullptr;             // Null for no body.
    Json body;
    std::string accept;  // Empty welcomes every documented media type.
};

// Where one value lies among the inputs.
struct Place {
    const Parameter* parameter = nullptr;  // Null for the body.
    std::string pointer;                   // Into the parameter's value, or into the body.

    bool operator==(const Place&) const = default;
};

Place child_of(const Place& place, const std::string& token);

// The property or parameter that holds the value, or the list that it is an item of.
std::string name_of(const Place& place);

// The object or list that holds the value; the same place, for a whole parameter or body.
Place parent_of(const Place& place);

bool is_within(const Place& place, const Place& outer);
bool is_in_path(const Place& place);

// Null where there is none.
const Json* find_value(const Inputs& inputs, const Place& place);

// What holds the place must be there already.
void set_value(Inputs& inputs, const Place& place, Json value);
void erase_value(Inputs& inputs, const Place& place);

// Whatever may apply at the place.
std::vector<const Schema*> schemas_at(const Inputs& inputs, const Place& place);

// The places of the values that are neither lists nor objects.
std::vector<Place> places_of_scalars(const Inputs& inputs);

}  // namespace specgate::inline contracts
