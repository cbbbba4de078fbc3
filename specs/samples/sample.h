// Makes a valid value for a schema, the same one every time.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <nlohmann/json.hpp>

#include "specs/schemas/schema.h"

namespace specgate::inline specs {

enum class Fill { required, all };

// Plain values are the least that a schema allows. Realistic ones are for people to look at.
enum class Look { plain, realistic };

struct SampleRules {
    Direction direction = Direction::either;
    Fill fill = Fill::required;  // Which properties an object gets.
    int variant = 0;             // Varies invented text, for services that refuse a name twice.
    std::string_view name;       // What the value is called, which may hint at its form.
    int ordinal = 0;             // Asks for another value than the first choice, of any type.
    bool uses_examples = true;   // Otherwise the schemas' examples and defaults are passed over.
    Look look = Look::plain;
    std::uint16_t seed = 0;       // Varies realistic values.
    bool writes_content = false;  // A string holds the JSON that its `contentSchema` describes.
};

// Prefers the schema's own examples to invented values. The evaluator has accepted whatever this
// returns; nothing means that no value was found, not that none exists.
std::optional<Json> sample(const Schema& schema, const SampleRules& rules = {});

// The same, for a value that must satisfy all the schemas.
std::optional<Json> sample(const Conjunction& schemas, const SampleRules& rules);

// The first schema with examples on the way through `$ref`s, or null. The example of one part of an
// allOf is not one of the whole.
const Schema* find_exemplified(const Schema* schema);

}  // namespace specgate::inline specs
