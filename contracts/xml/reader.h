// An XML body, read back as the value that its schema describes.
#pragma once

#include "contracts/http/decoded_body.h"

namespace specgate::inline contracts {

// `schema` may be null. `charset` is that of the Content-Type, and may be empty.
DecodedBody decode_xml(const std::string& bytes, const std::string& charset, const Schema* schema,
                       Direction direction);

}  // namespace specgate::inline contracts
