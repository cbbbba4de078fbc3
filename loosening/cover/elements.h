// Cover by each element of an operation that both sides have. An empty sentence means that the
// assertion is not about that element.
#pragma once

#include <optional>

#include "loosening/cover/cover.h"
#include "specs/model/api.h"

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

// For several demands that each need cover: the first refusal, or else the last cover.
Cover cover_of_all(const auto& demands, const auto& cover_of_one) {
    Cover cover;
    for (const auto& demand : demands) {
        cover = cover_of_one(demand);
        if (!cover.covered) {
            break;
        }
    }
    return cover;
}

bool is_latency_bound(const Assertion& assertion);

// Whether a numeric claim itself was edited, and still runs as it did.
bool is_edited_number(const AssertionMatch& match, Kind kind);

// The status that the old test expects of the assertion's request, if it accepts exactly one.
std::optional<int> expected_status_of(const AssertionMatch& match);

// Whether the assertion is simply gone, as opposed to skipped, swallowed or retried.
bool is_dropped(const AssertionMatch& match);

}  // namespace specgate::inline loosening
