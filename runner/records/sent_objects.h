// Which optional properties the answers of a run had. No single answer breaks the spec by lacking
// one, so only a comparison of two runs can tell that it is gone.
#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>

#include "support/error.h"

namespace specgate::inline runner {

// Where objects stand in the successful answers of an operation.
struct ObjectPlace {
    std::string operation;
    int status = 0;
    std::string place;  // "/items/*"; empty for the body itself.

    bool operator<(const ObjectPlace& other) const {
        return std::tie(operation, status, place) <
               std::tie(other.operation, other.status, other.place);
    }
};

// The optional, documented properties of all the objects that were seen at one place. A property
// that only some of them had is in neither list.
struct SentObject {
    std::string case_name;  // Of the first check that got such an object.
    std::set<std::string> always;
    std::map<std::string, Position> never;  // Each with its line of the spec.
};

// A place at which no object was seen, as within an empty list, has no entry.
using SentObjects = std::map<ObjectPlace, SentObject>;

// Counts in what another run of the same code has seen at the places that are `known`.
void add_sightings(SentObjects& known, const SentObjects& more);

}  // namespace specgate::inline runner
