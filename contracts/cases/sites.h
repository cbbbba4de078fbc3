// Every place in an operation's inputs at which a case can try another value.
#pragma once

#include <functional>
#include <string>

#include "contracts/cases/case.h"
#include "contracts/values/fixed_values.h"
#include "specs/schemas/schema.h"

namespace specgate::inline contracts {

enum class Presence {
    required,
    optional,
    element,  // An item of a list, or an entry of a map.
    branch,   // The same place again, with one alternative of a oneOf or an anyOf chosen.
};

struct Site {
    Place place;
    std::string label;  // "limit", "body.tags[]", "body(Card).last4"
    Presence presence = Presence::required;
    Conjunction schemas;  // All that apply here, with their conjuncts.
    Position position;

    SharedInputs host;           // Valid inputs with an ordinary value at the place.
    SharedInputs before;         // Those inputs before that value was put in; or the same.
    bool has_other_end = false;  // A neighbour may limit it, as "max_price" limits "min_price".

    const Json& value() const { return *find_value(*host, place); }

    // Otherwise it travels as text, which has no null and no types.
    bool is_in_json() const;
};

// Is shown each site, outer ones first, until it returns false. Each host is one of `starts`, which
// differ in the type of their body, with as little added as it takes to reach the site.
using SiteVisitor = std::function<bool(const Site&)>;
void visit_sites(const Operation& operation, const std::vector<SharedInputs>& starts,
                 const FixedValues& fixed, const SiteVisitor& visit);

}  // namespace specgate::inline contracts
