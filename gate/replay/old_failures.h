// Says of an old test that fails on the new code what it expected, and how it was edited.
#pragma once

#include <string>
#include <vector>

#include "gate/replay/old_tests.h"
#include "gate/replay/replay_files.h"
#include "gate/verdict/changed_behaviour.h"
#include "loosening/finding/api_change.h"

namespace specgate::inline gate {

// One test, as it came out at base, and with its old source on head's code.
struct OldFailure {
    const Result* base = nullptr;
    const Result* replayed = nullptr;
};

// Go fails a test together with its subtest, and the subtest says more.
void drop_parents(std::vector<OldFailure>& failures);

// The same finding as a loosening, for a red test that has a new expectation.
Loosening as_rewritten_red_test(const ChangedBehaviour& behaviour);

struct FailureStory {
    ChangedBehaviour behaviour;
    bool is_edited = false;            // The test or something that it may use.
    bool fails_where_edited = false;   // The change takes away the very line at which it fails.
    bool has_new_expectation = false;  // Of the same subject, or in its expected data.
};

class FailureTeller {
public:
    // Reads the source of these failures. `results` are all of base's.
    FailureTeller(const std::vector<OldFailure>& failures, const std::vector<Result>& results,
                  const ReplayFiles& files, const Change& change, const GatePlan& plan);

    FailureStory tell(const OldFailure& failure) const;

private:
    const Test* find_test(const OldFailure& failure) const;
    bool expects_otherwise(const Test* test, const std::string& edited_file) const;

    const std::vector<Result>& results_;
    const ReplayFiles& files_;
    const Change& change_;
    ApiChanges apis_;
    OldTests old_;
};

}  // namespace specgate::inline gate
