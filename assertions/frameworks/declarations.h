// The calls that declare tests, their groups and their hooks: `describe`, `it.skip.each(rows)`.
#pragma once

#include <optional>
#include <vector>

#include "assertions/frameworks/host.h"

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

}  // namespace specgate::inline assertions::reading
