// One way to satisfy some schemas: a value of one type, with every alternative chosen.
#pragma once

#include <string>
#include <vector>

#include "specs/schemas/schema.h"

namespace specgate::inline specs {

// A branch of `owner`'s oneOf or anyOf, or a target of its discriminator.
struct Branch {
    const Schema* owner = nullptr;
    const Schema* chosen = nullptr;
    bool is_exclusive = false;  // The value may match no other branch.
};

struct Shape {
    Type type = Type::string;  // A number, string, array or object.
    Conjunction parts;         // With all that they include.
    std::vector<Branch> branches;
    const Schema* tag = nullptr;  // A part that stands for what a discriminator demands.
    bool is_tagless = false;      // A parent, for the values that name none of its heirs.
    bool is_unexpanded = false;   // There were too many alternatives to choose among.
};

struct Edge {
    long double value = 0;
    bool is_open = false;
};

// The numbers that a shape allows. For whole numbers, both edges are whole and closed.
struct Interval {
    Edge least;
    Edge most;
};

Interval interval_of(const Shape& shape);
bool is_empty(const Interval& interval);
bool has_only_integers(const Shape& shape);

// Whether its own bounds show that it has no value.
bool is_empty(const Shape& shape);

// The type under which a value's shape would go: `number` for all numbers.
Type kind_of(const Json& value);

// The other branches of each oneOf that the shape has chosen from.
std::vector<const Schema*> rivals_of(const Shape& shape);

// What a reader would call the alternative: its tag or its component. May be empty.
std::string label_of(const Shape& shape);

// The name that a schema's `$ref` ends in; empty if it has none.
std::string referenced_name(const Schema& schema);

}  // namespace specgate::inline specs
