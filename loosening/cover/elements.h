// Cover by each element of an operation that both sides have. An empty sentence means that the
// assertion is not about that element.
#pragma once

#include <optional>

#include "loosening/cover/cover.h"

namespace specgate::inline specs {
struct Operation;
}

namespace specgate::inline loosening {

Cover cover_latency(const AssertionMatch& match, Kind kind, const Operation& base,
                    const Operation& head);
Cover cover_status(const AssertionMatch& match, Kind kind, const Operation& base,
                   const Operation& head);

// The response's fields and headers.
Cover cover_fields(const AssertionMatch& match, const Operation& base, const Operation& head);
std::optional<Cover> cover_new_value(const AssertionMatch& match, const Operation& base,
                                     const Operation& head);

// The test's request was refused and is now valid, or the other way round.
Cover cover_request(const AssertionMatch& match, Kind kind, const Term& request,
                    const Operation& base, const Operation& head);

bool is_latency_bound(const Assertion& assertion);

// Whether a numeric claim itself was edited, and still runs as it did.
bool is_edited_number(const AssertionMatch& match, Kind kind);

}  // namespace specgate::inline loosening
