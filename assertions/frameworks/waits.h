// How a test waits: sleeps, timeouts, the callbacks of a promise, and checks that are repeated
// until they pass. `unit` is the seconds in a plain number.
#pragma once

#include "assertions/frameworks/host.h"
#include "assertions/model/recorder.h"
#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading {

void record_waits(const Call& call, double unit, Recorder& recorder);

// For a mark such as `@Timeout(5)`. `usual` is the limit of a test without one.
void record_test_limit(const Call& mark, double unit, Recorder& recorder, double usual = no_limit);

// `then`, `catch` and supertest's `end`. A language lists this among its `readers`.
Term read_promise_step(const Call& call, Host& host);

// `Eventually`, `waitFor`, Awaitility's `until` and their like.
Term read_polling(const Call& call, Host& host);

// `evaluate` and `waitForFunction`, which run a function in a browser's page. A language lists this
// among its `readers`.
Term read_page_function(const Call& call, Host& host);

// Runs a callback that takes an error and a response. Only it can fail the test from now on.
void call_back(const Term& callback, const Term& request, Host& host);

}  // namespace specgate::inline assertions::reading
