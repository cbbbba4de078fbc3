// What a response shows of the values that a write sent.
#pragma once

#include <string>
#include <vector>

#include "contracts/resources/creation.h"

namespace specgate::inline contracts {

// The resource within a response, which may wrap it in an envelope.
class View {
public:
    View(const Interaction& call, const Json& sent);

    // Null is taken for absent.
    const Json* find(const std::string& pointer) const;

    // Empty where the spec does not name the place.
    std::vector<const Schema*> schemas(const std::string& pointer) const;

private:
    Json body_;
    const Schema* schema_;
    std::string root_;
};

// Equal but for what a service may tidy: case, punctuation, rounding, order, and 7 for "7".
bool is_alike(const Json& sent, const Json* shown);

bool is_same(const Json* one, const Json* other);

// The scalars and lists of scalars in the body that a read can be expected to show.
std::vector<Place> fields_of(const Inputs& inputs);

}  // namespace specgate::inline contracts
