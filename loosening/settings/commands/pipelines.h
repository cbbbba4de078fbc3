// Finds the test runs in a CI file, or in the suites of specgate.yaml.
#pragma once

#include <string>
#include <vector>

#include "loosening/settings/rules/setting.h"

namespace specgate::inline loosening {

// One walk serves every service, as they differ in little but their keys. Throws an Error for
// malformed YAML.
void add_pipeline_runs(const std::string& path, const std::string& text,
                       std::vector<TestRun>& runs);

bool is_pipeline_file(const std::string& path);

}  // namespace specgate::inline loosening
