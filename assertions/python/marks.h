// The decorators and calls that skip a test, expect it to fail, or run it again.
#pragma once

#include <optional>

#include "assertions/model/suite.h"
#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading::python {

struct Mark {
    Bypass::Type type = Bypass::skip;
    Term when;
    Term attempts;  // Of a retry, where they are known.
};

std::optional<Mark> mark_of(const Term& decorator);

// For a call that takes effect at once, such as pytest.skip().
std::optional<Mark> mark_set_by(const Call& call);

}  // namespace specgate::inline assertions::reading::python
