// What annotations, modifiers such as `.skip`, and options say about how a test runs.
//
// Each is read as a call: `@Disabled`, `it.skip` and `t.Skip()` are much the same.
#pragma once

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

struct Mark {
    Term call;
    SourceLine line;
    Term when;  // Absent unless it is set under a condition.
};

// Whether an annotation makes a function a test, or one that runs before or after each.
bool is_test_mark(const Call& mark);
bool is_set_up_mark(const Call& mark);
bool is_tear_down_mark(const Call& mark);

// Whether a statement is a mark for the rest of the test, or for the tests around it.
bool sets_mark(const Call& call);

// Tells the recorder of skips, retries, expected failures and limits on time.
void apply_mark(const Call& mark, Host& host);
void apply_mark(const Mark& mark, Host& host);

// A decorator that calls its function again when that fails, and how often if it tells.
bool is_retry_decorator(const Term& decorator);
Term attempts_allowed_by(const Term& decorator);

// What a mark such as `expected = IOException.class` demands of the test's last call.
Term error_expected_by(const Call& mark, const Term& source);

}  // namespace specgate::inline assertions::reading
