// Checks a value against a schema.
#pragma once

#include <string>
#include <vector>

#include "specs/schemas/schema.h"

namespace specgate::inline specs {

struct EvaluationRules {
    Direction direction = Direction::either;
    bool checks_formats = true;  // JSON Schema's own default is to treat them as annotations.
    // Where the value lies inside another: what the schemas around it have bound $dynamicRefs to.
    const SchemasByName* dynamic_anchors = nullptr;
    bool checks_content = false;  // The `content*` keywords, which are otherwise annotations.
};

// One way in which a value breaks a schema.
struct Mismatch {
    std::string keyword;  // "type"
    std::string pointer;  // "/items/3/price"; for a missing property, where it should be.
    std::string place;    // "/items/*/price": without indexes, or the keys of a map.
    std::string problem;  // "is \"12.50\", expected a number"
    Position position;    // Of the keyword.
};

// The first mismatch of each keyword at each place. Of alternatives that all fail, it reports on
// the one that the value was evidently meant for.
std::vector<Mismatch> evaluate(const Schema& schema, const Json& value, EvaluationRules rules = {});

bool is_valid(const Schema& schema, const Json& value, EvaluationRules rules = {});

}  // namespace specgate::inline specs
