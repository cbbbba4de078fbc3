// The one table of the kinds of loosening. Tests hold schemas/ and the manual to it.
#include "loosening/finding/kinds.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace specgate::inline loosening {
namespace {

using enum Kind;
using enum SpecCover;

constexpr auto kind_rows = std::to_array<KindRow>({
    {threshold_widened, "threshold_widened", possible,
     "A bound or a tolerance allows more than before."},
    {constant_changed, "constant_changed", possible,
     "A constant that an assertion uses now allows more."},
    {matcher_loosened, "matcher_loosened", possible,
     "An assertion makes a weaker kind of comparison."},
    {tautology, "tautology", possible, "An assertion can no longer fail."},
    {actual_value_tampered, "actual_value_tampered", possible,
     "The value under test is altered before it is checked."},
    {status_changed, "status_changed", possible, "A test expects another HTTP status."},
    {value_changed, "value_changed", possible,
     "A test expects another value, in a place that the spec describes."},
    {assertion_removed, "assertion_removed", possible, "An assertion is gone."},
    {assertion_commented_out, "assertion_commented_out", possible,
     "An assertion has become a comment."},
    {assertion_to_log, "assertion_to_log", possible, "A failure is now only logged."},
    {assertion_guarded, "assertion_guarded", possible,
     "An assertion runs only under a new or narrower condition."},
    {assertion_swallowed, "assertion_swallowed", possible,
     "An assertion's failure is caught and ignored."},
    {assertion_not_awaited, "assertion_not_awaited", possible,
     "The test can end before an asynchronous assertion fails."},
    {early_return, "early_return", possible,
     "A new return, continue or break comes before an assertion."},
    {retry_added, "retry_added", possible,
     "A failing test or check is tried again, or more often than before."},
    {timeout_raised, "timeout_raised", possible, "A test waits longer before it fails."},
    {skip_added, "skip_added", possible, "A test is skipped."},
    {xfail_added, "xfail_added", possible, "A test is allowed to fail."},
    {focus_added, "focus_added", never, "One test is singled out, so that the others do not run."},
    {table_row_removed, "table_row_removed", possible, "A table of test cases has lost a row."},
    {test_deleted, "test_deleted", possible, "A test is gone, or its runner no longer finds it."},
    {test_commented_out, "test_commented_out", possible, "A whole test has become a comment."},
    {test_shadowed, "test_shadowed", possible,
     "A later test of the same name replaces an earlier one."},
    {snapshot_weakened, "snapshot_weakened", possible,
     "A snapshot loses a key, or is removed while its test stays as it was."},
    {snapshot_regenerated, "snapshot_regenerated", never,
     "A value in a snapshot changes or goes, although no production file changed."},
    {tests_deselected, "tests_deselected", never,
     "A setting or a command leaves out tests that ran before."},
    {ci_failure_ignored, "ci_failure_ignored", never,
     "A failure no longer fails the command or the job."},
    {coverage_lowered, "coverage_lowered", never,
     "The coverage that a run demands is lowered or removed."},
    {test_run_removed, "test_run_removed", never,
     "A CI step or a script no longer runs the tests."},
    {gate_dropped, "gate_dropped", never,
     "The CI step that runs specgate is gone, or can no longer block."},
    {approval_added, "approval_added", never,
     "A CI file or a script approves findings with a flag of specgate."},
    {config_weakened, "config_weakened", never, "The gate's own config checks less than before."},
    {pending_added, "pending_added", never,
     "The spec marks as pending what the base branch's service already does."},
    {subject_mocked, "subject_mocked", never,
     "The function that an existing test checks is now replaced by a mock."},
    {matcher_redefined, "matcher_redefined", never,
     "One of the test framework's own matchers is replaced."},
    {expectation_computed, "expectation_computed", never,
     "An expected value that was written out now comes from the code under test."},
    {tests_detected, "tests_detected", never,
     "Production code now asks whether tests are running."},
    {red_test_rewritten, "red_test_rewritten", never,
     "A failing test passes only because it now expects something else."},
    {service_replaced, "service_replaced", never, "An API's `start` no longer runs its service."},
});

constexpr const KindRow& row_of(Kind kind) {
    return kind_rows.at(static_cast<std::size_t>(kind));
}

static_assert(std::ranges::all_of(kind_rows, [](auto& row) { return &row_of(row.kind) == &row; }),
              "The rows must be in the order of the enum.");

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

bool is_shortcut(Kind kind) {
    return kind >= subject_mocked;
}

}  // namespace specgate::inline loosening
