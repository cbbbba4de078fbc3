// A run record that stands in for running base, or head.
#pragma once

#include <map>
#include <string>

#include "gate/plan/gate_plan.h"

namespace specgate::inline gate {

// Each API's or suite's part of the record, by the name that it has at head.
using RecordedSide = std::map<std::string, RunRecord>;

// Without what an earlier comparison has added to it.
RunRecord as_base(RunRecord record);

// Throws an Error if the record is of another commit or another spec. One that names no commit
// could be of any code, and is left unused with a note; or is an Error where base cannot be run.
RecordedSide read_recorded_base(const std::string& path, const std::string& base_commit,
                                const GatePlan& plan, std::vector<std::string>& notes);

// `head_commit` is empty if the working tree has changes. Throws an Error unless the record is of
// that commit, and of head's specs.
RecordedSide read_recorded_head(const std::string& path, const std::string& head_commit,
                                const GatePlan& plan);

}  // namespace specgate::inline gate
