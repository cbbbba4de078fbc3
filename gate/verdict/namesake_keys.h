// Finds the counterparts of tests that share their name, as the jobs of a matrix do.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runner/records/run_record.h"

namespace specgate::inline gate {

// Results with equal keys are counterparts. An empty key matches nothing.
using PairingKey = std::function<std::string(const Result&)>;

// From the surest to the least sure: by project, report and order; then by less and less of those,
// since files and machines get other names. Each step prefers a result with the same outcome.
std::vector<PairingKey> namesake_keys(const PairingKey& name_key);

// "in phone, py312/e2e.xml, 2 of 3 with this name"; empty for a test without namesakes.
std::string describe(const Occurrence& occurrence);

}  // namespace specgate::inline gate
