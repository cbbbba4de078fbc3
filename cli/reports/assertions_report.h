// What a test file was read as, for people and for programs.
#pragma once

#include <string>

#include "assertions/model/suite.h"
#include "cli/reports/report.h"
#include "runner/secrets/secrets.h"

namespace specgate::inline cli {

Report report_of(const Suite& suite, const Secrets& secrets);

// As schemas/assertions.schema.json describes it.
std::string assertions_to_json(const Suite& suite, const Secrets& secrets);

}  // namespace specgate::inline cli
