// Checks that run later: in the callbacks of a promise, or again and again until they pass.
#pragma once

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

// `then`, `catch` and supertest's `end`. A language lists this among its `readers`.
Term read_promise_step(const Call& call, Host& host);

// `Eventually`, `waitFor`, Awaitility's `until` and their like.
Term read_polling(const Call& call, Host& host);

// Runs a callback that takes an error and a response. Only it can fail the test from now on.
void call_back(const Term& callback, const Term& request, Host& host);

}  // namespace specgate::inline assertions::reading
