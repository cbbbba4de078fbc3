// What annotations, modifiers such as `.skip`, and options say about how a test runs.
//
// Each is read as a call: `@Disabled`, `it.skip` and `t.Skip()` are much the same.
#pragma once

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

// Whether an annotation makes a function a test, or one that runs before or after each.
bool is_test_mark(const Call& mark);
bool is_set_up_mark(const Call& mark);
bool is_tear_down_mark(const Call& mark);

// Whether a statement is a mark for the rest of the test, or for the tests around it.
bool sets_mark(const Call& call);

// When the mark keeps the test from running.
Term skip_condition(const Call& mark);

// Tells the recorder of skips, retries, expected failures and limits on time.
void apply_mark(const Call& mark, Host& host);

// What a mark such as `expected = IOException.class` demands of the test's last call.
Term error_expected_by(const Call& mark, const Term& source);

}  // namespace specgate::inline assertions::reading
