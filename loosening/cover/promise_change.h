// Whether what the spec now allows of one field is all that a test now lets pass.
#pragma once

#include <optional>
#include <string>

#include "loosening/cover/cover.h"
#include "loosening/cover/promise.h"

namespace specgate::inline loosening {

struct PromiseChange {
    std::string operation;
    Promise base;
    std::optional<Promise> head;  // Nothing if the field is gone.
    Position owner;               // Where it was, at head.
};

// `after` is when the test passes now, with its new guards.
Cover cover_edited_claim(const Claim& before, const Claim& after, const PromiseChange& change);

Cover cover_dropped_claim(const Claim& before, const PromiseChange& change);

// Whether the spec tells the two expected values apart: it refuses one of them on either side.
bool tells_apart(const Claim& before, const Claim& after, const PromiseChange& change);

}  // namespace specgate::inline loosening
