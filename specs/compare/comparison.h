// The one comparison of schemas, for requests and responses alike.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "specs/compare/difference.h"

namespace specgate::inline specs {

// A value that only one version accepts, as the evaluator has confirmed.
struct Specimen {
    std::string json;
    std::string pointer;  // Where it stands; empty unless the whole value would be large.
    std::string refusal;  // What the other version says.
};

struct PlacedDifference {
    const Difference* difference = nullptr;
    std::string place;  // Of the schema that it is in: "/items/*".
    std::optional<Specimen> lost;
    std::optional<Specimen> gained;
};

struct SchemaChanges {
    std::vector<PlacedDifference> differences;  // Each once, at its shallowest place.
    std::vector<std::pair<std::string, std::string>> renamed_properties;
};

Breadth breadth_of(const SchemaChanges& changes);

// Compares values that travel one way. A schema that many others use is compared only once.
class SchemaComparison {
public:
    explicit SchemaComparison(Direction direction);
    ~SchemaComparison();

    // A null schema accepts anything. The result lasts as long as the comparison.
    const SchemaChanges& compare(const Schema* before, const Schema* after);

    // Whether they are written alike. It is cheap, and false says nothing about their meaning.
    bool are_identical(const Schema* first, const Schema* second);

    // Whether `outer` is proven to accept every value of `inner`.
    bool includes(const Schema* outer, const Schema* inner);

private:
    class Walk;

    std::unique_ptr<Walk> walk_;
};

}  // namespace specgate::inline specs
