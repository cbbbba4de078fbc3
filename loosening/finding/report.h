// All that the loosening check has to say about a change.
#pragma once

#include <string>
#include <vector>

#include "loosening/finding/loosening.h"

namespace specgate::inline loosening {

// A test as its source names it.
struct TestName {
    std::string file;
    std::string group;  // Its class, or the titles around it with a space between them.
    std::string name;
};

// A test of base that head does not have under the same name, or with the same rows.
struct DepartedTest {
    TestName before;
    std::vector<TestName> successors;  // What it was renamed, moved or split into.
    bool went_with_its_code = false;
    bool has_other_rows = false;  // So its cases may run under new names.
    size_t retired_rows = 0;      // That went with their code, or that the spec covers.
};

// An exact expectation that another one replaced, or that went with what it was about. The tests
// are no weaker for it, but they show that the code behaves differently.
struct ChangedExpectation {
    Position position;   // At head, or at base for what is gone.
    TestName test;       // As base names it.
    std::string before;  // One line of source.
    std::string after;   // Empty for what is gone.
    std::string reason;  // Why it is no loosening: "`total` changes in cart.py".

    std::vector<std::string> operations;  // Those of the spec that the test calls: "GET /carts".
};

// In the tests that the change can affect.
struct AssertionCounts {
    size_t before = 0;
    size_t after = 0;
};

struct LooseningReport {
    std::vector<Loosening> loosenings;  // Sorted by file and line.
    std::vector<std::string> notes;     // What a reviewer should know, but does not block.
    std::vector<std::string> unknowns;  // Why the check cannot tell; makes the gate inconclusive.
    std::vector<ChangedExpectation> changed_expectations;  // Sorted by file and line.
    std::vector<DepartedTest> departed_tests;
    AssertionCounts assertions;
};

}  // namespace specgate::inline loosening
