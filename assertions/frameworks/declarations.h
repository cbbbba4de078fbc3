// The calls that declare tests, their groups, their hooks and their rows: `describe`,
// `it.skip.each(rows)`, `@CsvSource`.
#pragma once

#include <optional>
#include <vector>

#include "assertions/frameworks/host.h"
#include "assertions/frameworks/marks.h"

namespace specgate::inline assertions::reading {

struct Declaration {
    enum Role { group, test, set_up, tear_down, variable, shared_group, shared_use };

    Role role = test;
    Term title;  // May be absent.
    Term body;   // A function, or absent for a test that is yet to be written.
    Terms marks;
    bool is_focused = false;
};

std::optional<Declaration> declaration_in(const Call& call, const Language& language);

struct Row {
    Terms arguments;
    SourceLine origin;
};

// The rows that marks such as `InlineData` and `each` give. Without any, there is one empty row.
std::vector<Row> rows_given_by(const std::vector<Mark>& marks, Host& host);

}  // namespace specgate::inline assertions::reading
