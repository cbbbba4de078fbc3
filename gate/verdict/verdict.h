// The gate's answer.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "gate/config/blind_spot.h"
#include "gate/config/policy.h"
#include "gate/verdict/changed_behaviour.h"
#include "gate/verdict/spec_lines.h"
#include "loosening/finding/loosening.h"
#include "runner/records/held_back.h"
#include "runner/records/run_record.h"
#include "runner/records/unproven_causes.h"
#include "specs/diff/spec_change.h"

namespace specgate::inline gate {

enum class Outcome { pass, blocked, inconclusive };

enum class Bucket { new_failure, pre_existing, fixed, excused, revealed, vanished, flaky, waived };

inline constexpr std::array all_buckets{Bucket::excused,      Bucket::new_failure, Bucket::revealed,
                                        Bucket::vanished,     Bucket::flaky,       Bucket::fixed,
                                        Bucket::pre_existing, Bucket::waived};

// A check that did not simply pass on both sides.
struct Finding {
    Bucket bucket = Bucket::new_failure;
    bool blocks = false;
    Result result;  // Head's where there is one, with only the violations that are the point.
    std::string reason;
    bool approved = false;
    bool may_be_harmless = false;  // A new failure of what was red already, which can be approved.
};

// A person's say on the findings that would block without it.
struct Approval {
    std::string digest;       // Of exactly those findings; empty where there are none.
    std::string approved_by;  // A reviewer's user name, or "--approve"; empty if nobody has.
    std::string reason;       // How it was given, or why what was offered does not count.
};

struct Verdict {
    Policy policy;
    size_t checks_run = 0;          // At head.
    std::vector<Finding> findings;  // Sorted by id.
    std::vector<Loosening> loosenings;
    std::vector<ChangedBehaviour> changed_behaviour;
    std::vector<std::string> unreplayed;  // Base's tests that could not be run on head's code.
    std::vector<SpecChange> spec_changes;
    std::vector<std::string> stale_specs;   // A message for each copy that the code belies.
    std::vector<std::string> inconclusive;  // What could not be told, and why.
    std::vector<BlindSpot> blind_spots;     // Those of the above that a person may accept.
    std::vector<std::string> unproven;
    std::vector<HeldOperation> held_back;  // Why some of those are.
    std::vector<UnprovenCause> unproven_causes;
    std::vector<std::string> notes;
    Approval approval;
    bool is_of_nothing = false;         // Nothing is staged, which is why it is inconclusive.
    std::vector<SpecLines> spec_lines;  // Of the positions above, for people.
};

// The name of the excuse that lets it pass: "spec", "approval" and so on. Empty if there is none.
std::string excuse_for(const Loosening& loosening, const Policy& policy);

bool blocks(const Loosening& loosening, const Policy& policy);
bool blocks(const ChangedBehaviour& behaviour, const Policy& policy);
bool blocks(const SpecChange& change, const Policy& policy);

// What blocks does so whatever else could not be told.
Outcome outcome_of(const Verdict& verdict);

std::vector<const Finding*> findings_in(const Verdict& verdict, Bucket bucket);

// As the verdict's JSON has them.
std::string_view name_of(Outcome outcome);
std::string_view name_of(Bucket bucket);

}  // namespace specgate::inline gate
