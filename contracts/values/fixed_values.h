// Values that the user has chosen for parameters and properties, in place of invented ones.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "contracts/http/inputs.h"
#include "contracts/values/fixed_value.h"

namespace specgate::inline contracts {

// Those that concern one operation. Each applies wherever its name and the schema there fit it.
class FixedValues {
public:
    FixedValues(const std::vector<FixedValue>& values, const Operation& operation);

    std::optional<Json> find(const Parameter& parameter) const;

    // Sets them, also where they are optional and absent. The inputs stay valid.
    void apply(Inputs& inputs) const;

    // Whether the value at the place is a fixed one. One with "{unique}" is not: it is only of a
    // fixed shape.
    bool holds(const Inputs& inputs, const Place& place) const;

    // Whether it is one that is given for this method of this operation, as under "PUT /users/*".
    // That names a record for the operation to change.
    bool pins(const Inputs& inputs, const Place& place) const;

    // Whether some parameter or property of the operation takes one of them.
    bool fit_anywhere() const;

private:
    std::optional<Json> find(const Place& place, const std::vector<const Schema*>& schemas) const;
    void apply_within(Inputs& inputs, const Place& place) const;
    bool fit_within(const Place& place, const Schema* schema, std::set<const Schema*>& seen) const;

    const Operation& operation_;
    std::vector<const FixedValue*> values_;  // The more specific first.
};

// The value as one of the schemas takes it: an id is 7 in a body, and may be "7" in a path.
std::optional<Json> fitted(const Json& value, const std::vector<const Schema*>& schemas);

}  // namespace specgate::inline contracts
