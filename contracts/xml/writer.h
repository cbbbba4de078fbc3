// A value as XML, in the way that the `xml` keywords of its schema ask for.
#pragma once

#include <string>

#include "specs/schemas/schema.h"

namespace specgate::inline contracts {

// `schema` may be null.
std::string write_xml(const Json& value, const Schema* schema);

}  // namespace specgate::inline contracts
