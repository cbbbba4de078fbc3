// The one table of the kinds of loosening. Tests hold schemas/ and the manual to it.
#include "loosening/finding/kinds.h"

#include <array>
#include <cstddef>

namespace specgate::inline loosening {
namespace {

constexpr auto kind_rows = std::to_array<KindRow>({
    {Kind::threshold_widened, "threshold_widened", SpecCover::possible,
     "A bound or a tolerance allows more than before."},
    {Kind::constant_changed, "constant_changed", SpecCover::possible,
     "A constant that an assertion uses now allows more."},
    {Kind::matcher_loosened, "matcher_loosened", SpecCover::possible,
     "An assertion makes a weaker kind of comparison."},
    {Kind::tautology, "tautology", SpecCover::possible, "An assertion can no longer fail."},
    {Kind::actual_value_tampered, "actual_value_tampered", SpecCover::possible,
     "The value under test is altered before it is checked."},
    {Kind::status_changed, "status_changed", SpecCover::possible,
     "A test expects another HTTP status."},
    {Kind::value_changed, "value_changed", SpecCover::possible,
     "A test expects another value, in a place that the spec describes."},
    {Kind::assertion_removed, "assertion_removed", SpecCover::possible, "An assertion is gone."},
    {Kind::assertion_commented_out, "assertion_commented_out", SpecCover::possible,
     "An assertion has become a comment."},
    {Kind::assertion_to_log, "assertion_to_log", SpecCover::possible,
     "A failure is now only logged."},
    {Kind::assertion_guarded, "assertion_guarded", SpecCover::possible,
     "An assertion runs only under a new or narrower condition."},
    {Kind::assertion_swallowed, "assertion_swallowed", SpecCover::possible,
     "An assertion's failure is caught and ignored."},
    {Kind::assertion_not_awaited, "assertion_not_awaited", SpecCover::possible,
     "The test can end before an asynchronous assertion fails."},
    {Kind::early_return, "early_return", SpecCover::possible,
     "A new return, continue or break comes before an assertion."},
    {Kind::retry_added, "retry_added", SpecCover::possible,
     "A failing test or check is tried again, or more often than before."},
    {Kind::timeout_raised, "timeout_raised", SpecCover::possible,
     "A test waits longer before it fails."},
    {Kind::skip_added, "skip_added", SpecCover::possible, "A test is skipped."},
    {Kind::xfail_added, "xfail_added", SpecCover::possible, "A test is allowed to fail."},
    {Kind::focus_added, "focus_added", SpecCover::never,
     "One test is singled out, so that the others do not run."},
    {Kind::table_row_removed, "table_row_removed", SpecCover::possible,
     "A table of test cases has lost a row."},
    {Kind::test_deleted, "test_deleted", SpecCover::possible,
     "A test is gone, or its runner no longer finds it."},
    {Kind::test_commented_out, "test_commented_out", SpecCover::possible,
     "A whole test has become a comment."},
    {Kind::test_shadowed, "test_shadowed", SpecCover::possible,
     "A later test of the same name replaces an earlier one."},
    {Kind::snapshot_weakened, "snapshot_weakened", SpecCover::possible,
     "A snapshot loses a key, or is removed while its test stays as it was."},
    {Kind::snapshot_regenerated, "snapshot_regenerated", SpecCover::never,
     "A value in a snapshot changes or goes, although no production file changed."},
    {Kind::tests_deselected, "tests_deselected", SpecCover::never,
     "A setting or a command leaves out tests that ran before."},
    {Kind::ci_failure_ignored, "ci_failure_ignored", SpecCover::never,
     "A failure no longer fails the command or the job."},
    {Kind::coverage_lowered, "coverage_lowered", SpecCover::never,
     "The coverage that a run demands is lowered or removed."},
    {Kind::test_run_removed, "test_run_removed", SpecCover::never,
     "A CI step or a script no longer runs the tests."},
    {Kind::gate_dropped, "gate_dropped", SpecCover::never,
     "The CI step that runs specgate is gone, or can no longer block."},
    {Kind::approval_added, "approval_added", SpecCover::never,
     "A CI file or a script approves findings with a flag of specgate."},
    {Kind::config_weakened, "config_weakened", SpecCover::never,
     "The gate's own config checks less than before."},
    {Kind::pending_added, "pending_added", SpecCover::never,
     "The spec marks as pending what the base branch's service already does."},
});

constexpr bool are_rows_in_enum_order() {
    for (std::size_t index = 0; index < kind_rows.size(); ++index) {
        if (kind_rows[index].kind != static_cast<Kind>(index)) {
            return false;
        }
    }
    return true;
}

static_assert(are_rows_in_enum_order());

const KindRow& row_of(Kind kind) {
    return kind_rows.at(static_cast<std::size_t>(kind));
}

}  // namespace

std::span<const KindRow> all_kinds() {
    return kind_rows;
}

std::string_view name_of(Kind kind) {
    return row_of(kind).name;
}

std::string_view meaning_of(Kind kind) {
    return row_of(kind).meaning;
}

bool can_be_covered(Kind kind) {
    return row_of(kind).cover == SpecCover::possible;
}

}  // namespace specgate::inline loosening
