// Gives reported tests ids that hold across checkouts and runs.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "runner/reports/test_report.h"
#include "runner/secrets/secrets.h"

namespace specgate::inline runner {

class TestSources;

// What is known of the run that wrote a report.
struct ReportOrigin {
    std::string source;
    std::string root;  // Of the checkout; may be empty.

    // The gate masks this in names at base too. If it is /app, a test's "/app/login" may be a
    // route.
    std::string head_root;
    Secrets secrets;
    std::shared_ptr<TestSources> sources;  // Null unless the checkout is known to be the run's.
};

struct StableName {
    std::string id;            // Before its namesakes are numbered.
    std::uint64_t digest = 0;  // Of the exact name and the file; 0 if the id leaves nothing out.
};

StableName stable_name_of(const ReportedTest& test, const ReportOrigin& origin);

// One suite's record, with a unique id for each test.
RunRecord record_of(const TestReport& report, const ReportOrigin& origin);

}  // namespace specgate::inline runner
