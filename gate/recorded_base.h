// A run record that stands in for running base.
#pragma once

#include <map>
#include <string>

#include "gate/gate_plan.h"

namespace specgate {

// Each API's or suite's part of the record, by the name that it has at head.
using RecordedBase = std::map<std::string, RunRecord>;

// Without what an earlier comparison has added to it.
RunRecord as_base(RunRecord record);

// Throws an Error if the record is of another commit or another spec.
RecordedBase read_recorded_base(const std::string& path, const std::string& base_commit,
                                const GatePlan& plan);

}  // namespace specgate
