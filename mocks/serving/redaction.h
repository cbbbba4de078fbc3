// Hides passwords and credentials in the requests that the mock lists and logs.
#pragma once

#include "mocks/requests/journal.h"
#include "mocks/serving/secret_fields.h"

namespace specgate::mocks {

// In its target, headers, body and violations. `operation` is null if none fits.
void redact(Received& entry, const Operation* operation, const SecretFields& secrets);

}  // namespace specgate::mocks
