// Tells a red test that fails as it did at base from one that now fails in another way.
#pragma once

#include <string>

#include "runner/records/run_record.h"

namespace specgate::inline gate {

// Whether a suite's test, which failed at base and fails every time at head, does so at another
// assertion, with other words or values, or more often within one attempt. What differs between the
// attempts of one side is taken for noise.
bool fails_in_another_way(const Result& base, const Result& head);

// Whether both sides tell at which lines they fail, and each has one that the other lacks.
bool fails_at_another_assertion(const Result& base, const Result& head);

// What tells how it fails and is the same in the next run, for the digest of an approval.
std::string steady_words_of(const Result& result);

}  // namespace specgate::inline gate
