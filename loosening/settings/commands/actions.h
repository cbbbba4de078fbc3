// The test runs in a GitHub step or job that `uses` an action or a workflow.
#pragma once

#include <vector>

#include "loosening/settings/rules/setting.h"

namespace specgate::inline specs {
class Node;
}

namespace specgate::inline loosening {

void add_action_runs(Node step, TestRun place, std::vector<TestRun>& runs);

}  // namespace specgate::inline loosening
