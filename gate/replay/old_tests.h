// The source of base's tests, and what became of each, for the results that a runner reports.
#pragma once

#include <string>
#include <vector>

#include "assertions/model/change.h"
#include "loosening/finding/report.h"
#include "loosening/tests/matching.h"
#include "repository/git/change.h"
#include "runner/records/run_record.h"

namespace specgate::inline gate {

class OldTests {
public:
    // Reads the tests that the change can affect, and those in `more_files`.
    OldTests(const Change& change, const TestFiles& test_files,
             const std::vector<std::string>& more_files);
    OldTests(const OldTests&) = delete;
    OldTests& operator=(const OldTests&) = delete;

    const std::vector<const Test*>& at_base() const { return at_base_; }
    const std::vector<const Test*>& at_head() const { return at_head_; }

    // Whether either side has tests in this file.
    bool has_tests_in(const std::string& path) const;

    // Null if head has no such test any more.
    const Test* successor_of(const Test& test) const;

    // The test of one of base's `results`; null if none of those that were read bears its name.
    const Test* source_of(const Result& result, const std::vector<Result>& results) const;

private:
    TreeChange trees_;  // The suites point into it.
    std::vector<SuiteChange> suites_;
    std::vector<const Test*> at_base_;
    std::vector<const Test*> at_head_;
    Successors successors_;
};

TestName test_name_of(const Test& test);

}  // namespace specgate::inline gate
