// Compares an old assertion with the one that took its place.
#pragma once

#include <optional>

#include "assertions/model/suite.h"
#include "loosening/finding/kinds.h"

namespace specgate::inline loosening {

// Whether `after` demands as much, or the same of a call whose inputs changed.
bool keeps_demand(const Claim& after, const Claim& before);

bool follows_same_requests(const Assertion& after, const Assertion& before);

// Whether a claim only demands that its subject is not null, or counts as true.
bool wants_presence(const Claim& claim);

// Whether an assertion can fail its test at all.
bool can_fail(const Assertion& assertion);

using Bypasses = std::vector<Bypass>;

// The condition under which at least one of them is taken.
Claim any_bypass(const Bypasses& bypasses);

// The ways around an assertion that `after` has and `before` did not.
std::vector<const Bypass*> find_new_bypasses(const Bypasses& before, const Bypasses& after);

// Of those, the one that explains a loosening best. Null if there is none.
const Bypass* find_new_bypass(const Bypasses& before, const Bypasses& after);

// Whether `after` fails whenever `before` did.
bool upholds(const Assertion& after, const Assertion& before);

// What `after` claims, as if it were about the subject of `before`.
Claim restated(const Assertion& after, const Assertion& before);

// Whether `after` cannot fail, or overlooks more than `before`, whatever value it expects.
bool is_blunter(const Assertion& after, const Assertion& before);

// How the claim got weaker; nothing if it holds as much, or merely expects another value.
std::optional<Kind> find_weakening(const Assertion& before, const Assertion& after);

// What `after` does to the measured value before checking it, and `before` does not.
enum class Distortion {
    none,
    blurred,  // Sorted, cut or lower-cased, so that fewer differences show.
    forced,   // Clamped, rescaled or given a default.
};

Distortion distortion_between(const Term& before, const Term& after);

struct EditedLine {
    SourceLine before;
    SourceLine after;
    std::optional<Input::Role> role;  // Nothing if it is the assertion's own line.
};

// The line whose edit changed the demand: the assertion's own, or one that it takes a value from.
EditedLine find_edited_line(const Assertion& before, const Assertion& after);

}  // namespace specgate::inline loosening
