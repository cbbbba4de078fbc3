// Assertions that are one call: `assertEquals(1, x)`, `require.Len(t, x, 3)`,
// `verify(mock).send()`.
#pragma once

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

Term read_assertion(const Call& call, Host& host);

// `fail()`, `t.Fatal()`, `panic!()`.
bool is_failure(const Call& call, const Language& language);

// Notes the matcher on the assertions that it has made since `first`.
void name_matcher(const Call& call, size_t first, Host& host);

// The verifications of Mockito, MockK, Moq and gMock.
Term read_verification(const Call& call, Host& host);

}  // namespace specgate::inline assertions::reading
