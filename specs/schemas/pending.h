// The mark `x-specgate-pending`, by which a spec runs ahead of its service.
#pragma once

#include "specs/model/api.h"
#include "specs/schemas/schema.h"

namespace specgate {

constexpr const char* pending_key = "x-specgate-pending";

// The mark on an operation, a parameter, a response or a schema. One without a reason is none.
Pending read_pending(Node owner);

void warn_of_bare_pending(Node owner, Remarks& remarks);

// The first mark among the schemas.
Pending find_pending(const std::vector<const Schema*>& schemas);

// The first mark on the way from `schema`, which may be null, to a JSON pointer into its value.
Pending find_pending(const Schema* schema, const std::string& pointer);

}  // namespace specgate
