// One command of a suite, and what it reported.
#pragma once

#include <string>

#include "runner/reports/test_report.h"
#include "support/interrupt.h"
#include "support/process.h"

namespace specgate {

struct SuiteRun {
    TestReport report;
    std::string inconclusive;  // Why the report is no evidence; empty if it is.
    std::string output;
};

// Gives the command an empty $REPORT_DIR, and ends whatever it leaves running.
SuiteRun run_for_report(Command command, Seconds limit);

}  // namespace specgate
