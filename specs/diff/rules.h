// What follows from each kind of change outside schemas. docs/reference/spec-changes.md lists the
// rules.
#pragma once

#include <string_view>

namespace specgate::inline specs {

struct ChangeRule {
    std::string_view name;
    bool breaks_callers = false;    // In an operation, which clients call.
    bool breaks_receivers = false;  // In a webhook or callback, which clients answer.
    bool loosens_tests = false;
};

// Throws std::logic_error for a name that the table lacks.
const ChangeRule& rule_named(std::string_view name);

}  // namespace specgate::inline specs
