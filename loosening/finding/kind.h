// The kinds of loosening, and their public names.
#pragma once

#include <string_view>

namespace specgate::inline loosening {

enum class Kind {
    threshold_widened,
    constant_changed,
    actual_value_tampered,
    matcher_loosened,
    tautology,
    status_changed,
    value_changed,
    assertion_removed,
    assertion_commented_out,
    assertion_to_log,
    assertion_guarded,
    assertion_swallowed,
    assertion_not_awaited,
    early_return,
    retry_added,
    timeout_raised,
    skip_added,
    xfail_added,
    focus_added,
    table_row_removed,
    test_deleted,
    test_commented_out,
    test_shadowed,
};

std::string_view name_of(Kind kind);

}  // namespace specgate::inline loosening
