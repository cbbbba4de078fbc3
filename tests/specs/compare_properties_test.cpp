// Seeded random schemas, each against a copy with one random edit. The evaluator is the judge.
#include <cstdlib>
#include <random>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "specs/compare/comparison.h"
#include "specs/samples/sample.h"
#include "specs/schemas/evaluate.h"
#include "tests/written_spec.h"

namespace specgate {
namespace {

// "?" stands for a random schema.
const Json keywords = Json::parse(R"([
  {"type": "string"}, {"type": "integer"}, {"type": "number"}, {"type": "array"},
  {"type": "object"}, {"type": "object"}, {"type": ["string", "null"]}, {"type": "boolean"},
  {"enum": ["a", "ab", 1]}, {"enum": [1, 2, null]}, {"const": "a"},
  {"minimum": 1}, {"minimum": 2}, {"exclusiveMaximum": 3}, {"maximum": 3}, {"multipleOf": 2},
  {"minLength": 1}, {"minLength": 2}, {"maxLength": 1}, {"pattern": "^a"}, {"pattern": "^[ab]*$"},
  {"items": "?"}, {"prefixItems": ["?"]}, {"contains": "?"}, {"unevaluatedItems": "?"},
  {"minItems": 1}, {"maxItems": 1}, {"uniqueItems": true},
  {"properties": {"a": "?"}}, {"properties": {"a": "?", "b": "?"}}, {"properties": {"b": {"$ref": "#"}}},
  {"required": ["a"]}, {"required": ["a", "b"]}, {"additionalProperties": false},
  {"additionalProperties": "?"}, {"patternProperties": {"^a": "?"}}, {"unevaluatedProperties": false},
  {"minProperties": 1}, {"maxProperties": 1}, {"propertyNames": {"maxLength": 1}},
  {"dependentRequired": {"a": ["b"]}}, {"dependentSchemas": {"a": "?"}},
  {"allOf": ["?", "?"]}, {"anyOf": ["?", "?"]}, {"oneOf": ["?", "?"]}, {"not": "?"},
  {"if": "?", "then": "?"}, {"if": "?", "then": "?", "else": "?"}
])");
const Json scalars = Json::parse(R"([null, true, 0, 1, 2, 3, 4, 1.5, "", "a", "ab", "b", "xyz"])");

class Chance {
public:
    explicit Chance(unsigned seed) : engine_(seed) {}

    Json schema(int depth) {
        Json schema = Json::object();
        for (size_t count = 1 + below(3); count > 0; --count) {
            schema.update(filled(keywords[below(keywords.size())], depth));
        }
        return schema;
    }

    // Adds, replaces or removes one keyword, here or further in.
    void edit(Json& schema) {
        for (const char* pointer : {"/items", "/properties/a", "/allOf/0", "/anyOf/1", "/oneOf/0",
                                    "/not", "/if", "/then", "/additionalProperties"}) {
            const Json::json_pointer inner(pointer);
            if (schema.contains(inner) && schema[inner].is_object() && below(2) == 0) {
                return edit(schema[inner]);
            }
        }
        if (!schema.empty() && below(3) == 0) {
            schema.erase(std::next(schema.begin(), static_cast<int>(below(schema.size()))));
        } else {
            schema.update(filled(keywords[below(keywords.size())], 1));
        }
    }

    Json value(int depth) {
        const size_t kind = depth == 0 ? 0 : below(4);
        if (kind == 0) {
            return scalars[below(scalars.size())];
        }
        Json whole = kind == 1 ? Json::array() : Json::object();
        for (const char* name : {"a", "b", "ab", "c"}) {
            if (below(5) < 2) {
                (kind == 1 ? whole.emplace_back() : whole[name]) = value(depth - 1);
            }
        }
        return whole;
    }

private:
    size_t below(size_t limit) { return engine_() % limit; }

    Json filled(Json pattern, int depth) {
        if (pattern == "?") {
            return depth > 0 ? schema(depth - 1) : keywords[below(20)];
        }
        if (pattern.is_structured()) {
            for (Json& part : pattern) {
                part = filled(part, depth);
            }
        }
        return pattern;
    }

    std::mt19937 engine_;
};

struct Trial {
    explicit Trial(unsigned seed) : chance(seed), old_text(chance.schema(2)), new_text(edited()) {}

    Json edited() {
        Json copy = old_text;
        chance.edit(copy);
        return copy;
    }

    std::string story() const { return old_text.dump() + "\n" + new_text.dump(); }

    Chance chance;
    Json old_text;
    Json new_text;
    WrittenSchema before{old_text.dump()};
    WrittenSchema after{new_text.dump()};
};

// SPECGATE_SEEDS asks for a longer search.
unsigned seeds() {
    const char* wanted = std::getenv("SPECGATE_SEEDS");
    return wanted != nullptr ? static_cast<unsigned>(std::stoul(wanted)) : 1'000;
}

Breadth breadth_between(const Schema& before, const Schema& after) {
    SchemaComparison comparison(Direction::either);
    return breadth_of(comparison.compare(&before, &after));
}

TEST(CompareProperties, NoValueContradictsNarrowerWiderOrEqual) {
    for (unsigned seed = 0; seed < seeds(); ++seed) {
        Trial trial(seed);
        const Breadth breadth = breadth_between(*trial.before, *trial.after);
        const bool may_gain = breadth != Breadth::narrower && breadth != Breadth::equal;
        const bool may_lose = breadth != Breadth::wider && breadth != Breadth::equal;
        for (int count = 0; count < 200 && !(may_gain && may_lose); ++count) {
            const Json value = count < 4 ? sample(count % 2 == 0 ? *trial.before : *trial.after,
                                                  {.fill = count < 2 ? Fill::all : Fill::required})
                                               .value_or(Json())
                                         : trial.chance.value(2);
            const bool was_valid = is_valid(*trial.before, value);
            if (was_valid != is_valid(*trial.after, value) && !(was_valid ? may_lose : may_gain)) {
                ADD_FAILURE() << trial.story() << "\nis not " << name_of(breadth) << ": " << value;
                break;
            }
        }
    }
}

TEST(CompareProperties, SwappingTheSidesSwapsNarrowerAndWider) {
    const auto mirrored = [](Breadth breadth) {
        const Breadth otherwise = breadth == Breadth::wider ? Breadth::narrower : breadth;
        return breadth == Breadth::narrower ? Breadth::wider : otherwise;
    };
    for (unsigned seed = 0; seed < seeds(); ++seed) {
        const Trial trial(seed);
        EXPECT_EQ(name_of(breadth_between(*trial.after, *trial.before)),
                  name_of(mirrored(breadth_between(*trial.before, *trial.after))))
            << trial.story();
    }
}

TEST(CompareProperties, EveryWholeWitnessIsAcceptedByOneSideAlone) {
    size_t witnesses = 0;
    for (unsigned seed = 0; seed < seeds(); ++seed) {
        const Trial trial(seed);
        SchemaComparison comparison(Direction::either);
        for (const auto& placed : comparison.compare(&*trial.before, &*trial.after).differences) {
            if (placed.lost && placed.lost->pointer.empty()) {
                const Json value = Json::parse(placed.lost->json);
                EXPECT_TRUE(is_valid(*trial.before, value) && !is_valid(*trial.after, value))
                    << trial.story() << "\n"
                    << value;
                ++witnesses;
            }
        }
    }
    EXPECT_GT(witnesses, seeds() / 10);
}

}  // namespace
}  // namespace specgate
