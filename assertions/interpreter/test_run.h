// One run of a test, for one row: its marks, its set-up, its body and its tear-down.
#pragma once

#include <string>
#include <vector>

#include "assertions/frameworks/tables.h"
#include "assertions/interpreter/interpreter.h"

namespace specgate::inline assertions::reading {

class TestRun {
public:
    // `row` tells this run apart from the test's others.
    TestRun(Program& program, Module& module, const DeclaredTest& declared, Test& test, Hash row);

    std::vector<Row> find_rows();  // A test without a table has one empty row.
    void read(const Row& row);
    bool has_reached_limit() const { return interpreter_.has_reached_limit(); }

private:
    void apply_marks(const std::vector<Mark>& marks);
    void run_hooks(Terms Group::*hooks);
    void run_fixtures();
    void expect_errors(size_t first_call);

    const DeclaredTest& declared_;
    Test& test_;
    Recorder recorder_;
    Interpreter interpreter_;
    std::vector<const Group*> groups_;
    Terms values_;               // Keywords, from the fixtures and the rows.
    std::vector<Input> inputs_;  // The lines that those values come from.
};

// With those of the groups around it, and a space between them.
std::string title_of(const Group* group);

}  // namespace specgate::inline assertions::reading
