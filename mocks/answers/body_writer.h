// A reply's value as the bytes of its media type.
#pragma once

#include "contracts/messages/bodies.h"
#include "mocks/answers/reply.h"

namespace specgate::mocks {

// JSON and sequences of it, events, XML, CSV, forms and text. A structure in any other type is
// JSON.
EncodedBody write_body(const Reply& reply);

}  // namespace specgate::mocks
