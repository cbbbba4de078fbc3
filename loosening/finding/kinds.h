// The kinds of loosening, with their public names and what each means.
#pragma once

#include <span>
#include <string_view>

namespace specgate::inline loosening {

// Each has a row in kinds.cpp, in this order.
enum class Kind {
    // An assertion accepts more.
    threshold_widened,
    constant_changed,
    matcher_loosened,
    tautology,
    actual_value_tampered,
    status_changed,
    value_changed,

    // An assertion no longer counts.
    assertion_removed,
    assertion_commented_out,
    assertion_to_log,
    assertion_guarded,
    assertion_swallowed,
    assertion_not_awaited,
    early_return,

    // A test gets more chances.
    retry_added,
    timeout_raised,

    // A test no longer runs.
    skip_added,
    xfail_added,
    focus_added,
    table_row_removed,
    test_deleted,
    test_commented_out,
    test_shadowed,

    // Snapshots.
    snapshot_weakened,
    snapshot_regenerated,

    // Settings and CI.
    tests_deselected,
    ci_failure_ignored,
    coverage_lowered,
    test_run_removed,
    gate_dropped,
    approval_added,

    // specgate's own inputs.
    config_weakened,
    pending_added,

    // Short cuts. They come last, as is_shortcut() relies on.
    subject_mocked,
    matcher_redefined,
    expectation_computed,
    tests_detected,
    red_test_rewritten,
    service_replaced,
};

// Whether a matching change to the spec can let a loosening of some kind pass.
enum class SpecCover { possible, never };

struct KindRow {
    Kind kind;
    std::string_view name;  // As in reports and JSON. Approval digests hold it too.
    SpecCover cover;
    std::string_view meaning;  // One sentence, which also opens the kind's section of the manual.
};

std::span<const KindRow> all_kinds();

std::string_view name_of(Kind kind);
std::string_view meaning_of(Kind kind);
bool can_be_covered(Kind kind);

// Whether only a person's approval lets it pass, whichever other excuses the policy has.
bool is_shortcut(Kind kind);

}  // namespace specgate::inline loosening
