// The rules that put one check into a bucket.
#pragma once

#include <optional>
#include <vector>

#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

// A new failure is run this often in all, to tell a fault from a flake.
constexpr int attempts_for_new_failure = 3;

// What is only intermittent at base is new if head shows it this many times out of as many.
constexpr int attempts_for_steady_failure = 5;

// The same fault in base's result, under its present or its former id; or null.
const Violation* find_counterpart(const Violation& violation, const Result& base);

// Head's violations that base does not account for: all of them, if a test fails in another way.
std::vector<Violation> added_violations(const Result& base, const Result& head);

// Whether an invalid request, which base accepted or broke on, gets a 4xx at head.
bool has_started_refusing(const Result& base, const Result& head);

// The finding for such a check, which keeps what is still wrong with the refusal.
Finding improvement(const Result& head);

// Whether a flake that base lacks is laid at the change's door. It is for a generated, new or
// edited test, unless history shows the same flake.
bool answers_for_flake(const Result& base, const Result& head);

// Nothing for a check that is of no concern. One that base lacks counts as skipped there.
std::optional<Finding> classify(const Result& base, const Result& head, const Policy& policy);

}  // namespace specgate::inline gate
