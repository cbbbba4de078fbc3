// Finds valid inputs that have a value at a site.
#pragma once

#include <optional>

#include "contracts/cases/branches.h"
#include "contracts/cases/sites.h"

namespace specgate::inline contracts {

// Each starts from the site's `before`, and gives null where no valid inputs were found.
class Hosts {
public:
    Hosts(const Operation& operation, const FixedValues& fixed)
        : operation_(operation), fixed_(fixed) {}

    // `outer` are the schemas of the object or list that holds the site.
    SharedInputs with_value(const Site& site, const Conjunction& outer) const;

    // `common` are the schemas that apply whichever branch is taken.
    SharedInputs with_branch(const Site& site, const Conjunction& common,
                             const NamedBranch& branch) const;

private:
    SharedInputs with_companions(const Site& site, Conjunction outer) const;
    SharedInputs put(const Site& site, const Place& place, std::optional<Json> value) const;

    const Operation& operation_;
    const FixedValues& fixed_;
};

// Whether the parameter or the body that holds the place is valid.
bool is_sound(const Inputs& inputs, const Place& place);

}  // namespace specgate::inline contracts
