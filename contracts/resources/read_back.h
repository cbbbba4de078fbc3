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
Judgement check_created(const Interaction& write, const Interaction& read);
Judgement check_listed(const Interaction& write, const Interaction& list);
Judgement check_updated(const Interaction& before, const Interaction& write,
                        const Interaction& after, const Json& sent_earlier);
Judgement check_deleted(const Interaction& before, const Interaction& write,
                        const Interaction& after);

// Changes each value of the update that the resource has already, unless it `stays`.
void make_different(Inputs& update, const Interaction& before, const PlaceFilter& stays);

}  // namespace specgate::inline contracts
