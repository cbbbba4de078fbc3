// Other valid bodies to try when a service refuses the usual one. Specs often leave out what is
// required, or give the allowed values only in prose.
#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "contracts/values/own_values.h"

namespace specgate::inline contracts {

// A member of the body, and the value to give it.
struct Adjustment {
    Place place;
    Json value;

    bool operator==(const Adjustment&) const = default;
};

using Adjustments = std::vector<Adjustment>;

// Not so a body in text/plain, which can hold an object only if that is empty.
bool can_carry_members(const Inputs& inputs);

// Makes each adjustment for which the body has room, unless its place `stays`. Returns the places
// that have changed.
std::vector<Place> adjust(Inputs& inputs, const Adjustments& adjustments, const PlaceFilter& stays);

// Those that give `usual` the members of `other`.
Adjustments adjustments_towards(const Inputs& usual, const Inputs& other);

// Whether both are objects with the same names at the top.
bool has_same_members(const Json& one, const Json& other);

// The optional switches that a creation lacks, and that ask for something in the new resource.
std::vector<Place> filling_switches(const Inputs& creation);

// A short series that is the same for the same refusals. First come other values for the members
// that a refusal names, and then those that services often want without saying so.
class AdjustmentSearch {
public:
    // The first that it gives is empty: the usual body itself.
    AdjustmentSearch(Inputs usual, PlaceFilter is_fixed);

    // Nothing once the series is over.
    std::optional<Adjustments> next();

    // The answer to the one that was given last.
    void note_refusal(const HttpResponse& refusal);

private:
    void follow_paths(const std::string& complaint);
    void propose(const std::vector<Place>& members, const Adjustments& start,
                 const std::string& complaint, std::deque<Adjustments>& queue);
    void offer(Adjustments adjustments, std::deque<Adjustments>& queue);

    Inputs usual_;
    PlaceFilter is_fixed_;
    Adjustments last_;
    std::deque<Adjustments> guided_{Adjustments()};
    std::deque<Adjustments> blind_;
    std::set<std::string> bodies_;
    std::set<std::string> complaints_;
    int count_ = 0;
};

}  // namespace specgate::inline contracts
