// Cover by each element of an operation that both sides have. An empty sentence means that the
// assertion is not about that element.
#pragma once

#include <optional>

#include "loosening/cover/cover.h"
#include "specs/model/api.h"
#include "support/lists.h"

namespace specgate::inline loosening {

// Whether the change of one operation accounts for what happened to one assertion.
struct CoverQuestion {
    const AssertionMatch& match;
    Kind kind;
    const Operation& base;
    const Operation& head;
};

Cover cover_latency(const CoverQuestion& question);
Cover cover_status(const CoverQuestion& question);

// The response's fields and headers.
Cover cover_fields(const CoverQuestion& question);
std::optional<Cover> cover_new_value(const CoverQuestion& question);

// The test's request was refused and is now valid, or the other way round; or it has
// gone with one of its inputs.
Cover cover_request(const CoverQuestion& question, const Term& request);

// For several demands that each need cover: the first refusal, or else the last cover.
Cover cover_of_all(const auto& demands, const auto& cover_of_one) {
    Cover cover;
    for (const auto& demand : demands) {
        std::vector<SpecRemoval> earlier = std::move(cover.removals);
        cover = cover_of_one(demand);
        append(cover.removals, std::move(earlier));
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
