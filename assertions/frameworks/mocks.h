// The verifications of Mockito, MockK, Moq and gMock.
#pragma once

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

Term read_verification(const Call& call, Host& host);

}  // namespace specgate::inline assertions::reading
