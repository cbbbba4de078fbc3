// Compares an old assertion with the one that took its place.
#pragma once

#include <optional>

#include "assertions/model/suite.h"
#include "loosening/finding/kinds.h"

namespace specgate::inline loosening {

// Whether an assertion can fail its test at all.
bool can_fail(const Assertion& assertion);

// The way around `after` that `before` did not have, or null.
const Bypass* find_new_bypass(const std::vector<Bypass>& before, const std::vector<Bypass>& after);

// Whether `after` fails whenever `before` did.
bool upholds(const Assertion& after, const Assertion& before);

// What `after` claims, as if it were about the subject of `before`.
Claim restated(const Assertion& after, const Assertion& before);

// How the claim got weaker; nothing if it holds as much, or merely expects another value.
std::optional<Kind> find_weakening(const Assertion& before, const Assertion& after);

}  // namespace specgate::inline loosening
