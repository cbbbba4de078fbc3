// The keywords that speak of a value as a whole, in one table for both directions.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "specs/compare/shape.h"

namespace specgate::inline specs {

class Inclusion;

struct Facet {
    std::string_view keyword;
    std::optional<Type> type;  // Of the values that it concerns; all, if there is none.

    // Copies the keyword alone, and returns whether `from` has it.
    bool (*take)(const Schema& from, Schema& to) = nullptr;

    // Whether every value of the shape is proven to satisfy that keyword of `demand`.
    bool (*is_met)(const Shape& shape, const Schema& demand, Inclusion& inclusion) = nullptr;

    // What the keyword says. Null where its value, as JSON, says it well enough.
    std::string (*describe)(const Schema& schema) = nullptr;
};

const std::vector<Facet>& all_facets();

// The rows for keywords that hold plain values, and for those that hold schemas.
std::vector<Facet> plain_facets();
std::vector<Facet> nested_facets();

// The shape's parts that have the keyword.
Conjunction holders_of(const Facet& facet, const Shape& shape);

bool meets_facet(const Facet& facet, const Shape& inner, const Shape& outer, Inclusion& inclusion);

// "maximum 100"
std::string describe_facet(const Facet& facet, const Conjunction& holders);

}  // namespace specgate::inline specs
