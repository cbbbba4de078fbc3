// The cases that a spec calls for. They are the same every time.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "contracts/cases/case.h"
#include "contracts/resources/resources.h"
#include "contracts/values/fixed_values.h"

namespace specgate::inline contracts {

// Rises whenever the same spec starts to yield cases that it did not before.
constexpr int suite_edition = 4;

class ContractSuite {
public:
    ContractSuite(const Api& api, std::vector<FixedValue> values);

    const Api& api() const { return api_; }
    const Resources& resources() const { return resources_; }
    FixedValues fixed_values(const Operation& operation) const { return {values_, operation}; }

    // The first is the likeliest to succeed. There is always one, if only to say what is in the
    // way.
    std::vector<Case> cases_of(const Operation& operation) const;

    // For a request that serves another case. Nothing where none can be made.
    std::optional<Inputs> usual_inputs(const Operation& operation) const;
    std::optional<Inputs> lean_inputs(const Operation& operation) const;
    std::optional<Inputs> full_inputs(const Operation& operation) const;  // All of the body.

    // The inputs of a write, with invented names that are this case's or this owner's alone.
    Inputs personalised(const Case& test_case, Inputs inputs) const;
    Inputs personalised(const Operation& operation, Inputs inputs, const std::string& owner) const;

private:
    using KnownInputs = std::map<const Operation*, std::optional<Inputs>>;

    // Draws an operation's inputs only the first time, since many stories and cases ask for them.
    template <typename Draw>
    std::optional<Inputs> recall(KnownInputs& known, const Operation& operation,
                                 const Draw& draw) const;

    const Api& api_;
    std::vector<FixedValue> values_;
    Resources resources_;
    mutable std::mutex mutex_;
    mutable KnownInputs usual_;
    mutable KnownInputs full_;
};

}  // namespace specgate::inline contracts
