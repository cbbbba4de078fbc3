// The keys of the config that say how a service is started, reached and tested, or a suite run.
#pragma once

#include "runner/suites/suite_plan.h"
#include "runner/targets/api_tester.h"
#include "specs/documents/document.h"

namespace specgate::inline gate {

// The entry has been checked against the config's schema.
Target read_target(Node entry);
SuitePlan read_suite_plan(Node entry);

// The config gives certificates from `root`.
void locate_certificates(Target& target, const std::filesystem::path& root);

}  // namespace specgate::inline gate
