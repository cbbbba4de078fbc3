// Which numbers a claim accepts.
#pragma once

#include <optional>
#include <vector>

#include "assertions/model/claim.h"

namespace specgate::inline assertions {

// Whether the claim compares one subject with known numbers and does nothing else.
bool is_numeric(const Claim& claim);

// These take numeric claims.
bool accepts(const Claim& claim, double value);
bool accepts_no_more_than(const Claim& claim, const Claim& other);

// The HTTP statuses that `after` accepts and `before` does not.
std::vector<int> newly_accepted_statuses(const Claim& before, const Claim& after);

// The number above which nothing is accepted, if there is one.
std::optional<double> upper_limit_of(const Claim& claim);

}  // namespace specgate::inline assertions
