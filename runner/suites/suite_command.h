// One command of a suite, and what it reported.
#pragma once

#include <optional>
#include <string>

#include "runner/reports/test_report.h"
#include "runner/secrets/secrets.h"
#include "support/interrupt.h"
#include "support/process.h"

namespace specgate::inline runner {

struct SuiteRun {
    TestReport report;
    std::string inconclusive;  // Why the report is no evidence; empty if it is.
    std::string output;
    std::optional<int> exit_code;
};

// Gives the command, which is `sh -c SCRIPT`, an empty $REPORT_DIR, and ends whatever it leaves
// running.
SuiteRun run_for_report(Command command, Seconds limit, const Secrets& secrets);

}  // namespace specgate::inline runner
