// Boils a test's failure down to what stays the same for as long as the fault does.
#pragma once

#include <string>
#include <string_view>

#include "runner/reports/test_names.h"

namespace specgate::inline runner {

FailureSignature signature_of(const ReportedTest& test, const ReportOrigin& origin);

// What one failure says, a line at a time: without stack frames, quoted source or volatile values.
std::string steady_text(std::string_view trace);

}  // namespace specgate::inline runner
