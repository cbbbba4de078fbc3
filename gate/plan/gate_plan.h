// What the gate is to check, and by whose rules.
#pragma once

#include <string>
#include <vector>

#include "gate/config/blind_spot.h"
#include "gate/config/config.h"
#include "loosening/finding/loosening.h"
#include "repository/git/change.h"
#include "specs/diff/spec_diff.h"

namespace specgate::inline gate {

// One API on one side. Where the side has no such API, `api` has no operations.
struct ApiSide {
    ApiConfig config;
    Api api;
};

struct GatedApi {
    ApiSide base;
    ApiSide head;
    bool is_tested = false;  // It has a service, and the change concerns it.
    SpecDiff diff;

    // The spec is made from the code, and the change concerns it. Until generate_specs() has run,
    // the sides have the committed copies, or no operations.
    bool is_generated = false;
    bool is_unseen = false;  // No committed copy shows head's spec, so no person reads its diff.
};

// One of the team's own suites, which the change concerns.
struct GatedSuite {
    SuiteConfig base;
    SuiteConfig head;
};

struct GatePlan {
    Policy policy;
    TestFiles test_files;
    std::vector<GatedApi> apis;
    std::vector<Loosening> config_loosenings;
    std::vector<std::string> notes;
    std::vector<GatedSuite> suites;
    std::vector<std::string> copy;
    std::vector<BlindSpot> blind_spots;
    Secrets secrets;                       // Of every config that bears on the change.
    std::vector<std::string> stale_specs;  // A message for each copy that the code belies.
};

// Throws an Error for a faulty config or spec at head. One at base is a blind spot.
GatePlan plan_gate(const Change& change);

// Whether there is more to do than to read the two sides.
bool runs_anything(const GatePlan& plan);

}  // namespace specgate::inline gate
