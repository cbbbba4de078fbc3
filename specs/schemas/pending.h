// The mark `x-specgate-pending`, by which a spec runs ahead of its service.
#pragma once

#include <string>
#include <vector>

#include "specs/documents/remarks.h"
#include "support/error.h"

namespace specgate::inline specs {

class Node;
struct Schema;

// An `x-specgate-pending`: the spec is ahead of the service here, on purpose.
struct Pending {
    std::string reason;  // Empty where there is no such mark.
    Position position;

    explicit operator bool() const { return !reason.empty(); }
};

constexpr const char* pending_key = "x-specgate-pending";

// The mark on an operation, a parameter, a response or a schema. One without a reason is none.
Pending read_pending(Node owner);

void warn_of_bare_pending(Node owner, Remarks& remarks);

// The first mark among the schemas.
Pending find_pending(const std::vector<const Schema*>& schemas);

// The first mark on the way from `schema`, which may be null, to a JSON pointer into its value.
Pending find_pending(const Schema* schema, const std::string& pointer);

}  // namespace specgate::inline specs
