// What some schemas accept, in a form that does not depend on how they are written.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include <nlohmann/json.hpp>

#include "specs/compare/shape.h"
#include "specs/schemas/evaluate.h"

namespace specgate::inline specs {

// Each value is listed, or has one of the shapes. Null, booleans and enums are always listed.
struct ValueSet {
    Conjunction schemas;
    Conjunction parts;  // Those, and all that they include.
    std::vector<Json> listed;
    std::vector<Shape> shapes;
};

std::vector<const Shape*> shapes_of(const ValueSet& set, Type type);

// The sets for values that travel one way. Each is worked out once, and stays where it is.
class ValueSets {
public:
    explicit ValueSets(Direction direction)
        : rules_{.direction = direction, .checks_content = true} {}

    const ValueSet& of(Conjunction schemas);

    bool accepts(const Conjunction& schemas, const Json& value) const;

    const EvaluationRules& rules() const { return rules_; }

    // Keeps a schema that no spec holds for as long as the sets that name it.
    const Schema* adopt(Schema schema) { return &schemas_.emplace_back(std::move(schema)); }
    const Json* adopt(Json value) { return &values_.emplace_back(std::move(value)); }

private:
    EvaluationRules rules_;
    std::map<Conjunction, ValueSet> sets_;
    std::deque<Schema> schemas_;
    std::deque<Json> values_;
};

}  // namespace specgate::inline specs
