// Whether a read shows what a write did. A service may tidy values, and keep some to itself.
#pragma once

#include <string>
#include <vector>

#include "contracts/checks/judge.h"
#include "contracts/resources/creation.h"
#include "contracts/values/own_values.h"

namespace specgate::inline contracts {

// No usual page is shorter, so a shorter list is whole.
constexpr size_t min_page_size = 10;

// Each judges a write that succeeded, by a read whose answer is valid. The violations are the
// write's. `sent_earlier` is the body of the write that gave the resource its state before.
Judgement check_created(const Call& write, const Call& read);
Judgement check_listed(const Call& write, const Call& list);
Judgement check_updated(const Call& before, const Call& write, const Call& after,
                        const Json& sent_earlier);
Judgement check_deleted(const Call& before, const Call& write, const Call& after);

// Changes each value of the update that the resource has already, unless it `stays`.
void make_different(Inputs& update, const Call& before, const PlaceFilter& stays);

}  // namespace specgate::inline contracts
