// Seeded random schemas, judged by an evaluator that shares no code with ours.
#include <random>

#include <gtest/gtest.h>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "specs/samples/sample.h"
#include "specs/schemas/evaluate.h"
#include "tests/written_spec.h"

namespace specgate {
namespace {

bool oracle_accepts(const Json& written, const Json& value) {
    using Adapter = valijson::adapters::NlohmannJsonAdapter;
    valijson::Schema schema;
    valijson::SchemaParser(valijson::SchemaParser::kDraft4)
        .populateSchema(Adapter(written), schema);
    return valijson::Validator().validate(schema, Adapter(value), nullptr);
}

// Every schema that this makes has a valid value.
class SchemaMaker {
public:
    Json make(int depth) {
        const int least = below(6);
        switch (below(depth == 0 ? 4 : 8)) {
            case 0:
                return {{"type", "integer"},
                        {"minimum", least * 7 - 20},
                        {"maximum", least * 7 - 16},
                        {"multipleOf", 1 + below(4)}};
            case 1:
                return {{"type", "string"}, {"minLength", least}, {"maxLength", least + below(3)}};
            case 2:
                return {{"type", "string"}, {"pattern", "^[A-Z]+[0-9]{2}$"}, {"minLength", least}};
            case 3: return {{"enum", {least, "word", true}}};
            case 4: return {{"type", "array"}, {"items", make(depth - 1)}, {"minItems", below(3)}};
            case 5: return {{"anyOf", {make(depth - 1), make(depth - 1)}}};
            case 6: return {{"oneOf", {make(0), object(depth)}}};
            default: return object(depth);
        }
    }

private:
    Json object(int depth) {
        return {{"type", "object"},
                {"properties", {{"a", make(depth - 1)}, {"b", make(depth - 1)}}},
                {"required", {below(2) == 0 ? "a" : "b"}},
                {"additionalProperties", below(2) == 0}};
    }

    int below(unsigned limit) { return static_cast<int>(random_() % limit); }

    std::mt19937 random_{7};
};

TEST(Oracle, AcceptsEverySampleAndAgreesOnOtherValues) {
    SchemaMaker maker;
    std::vector<Json> earlier_values;
    int refusals = 0;
    for (int round = 0; round < 300; ++round) {
        const Json written = maker.make(3);
        const WrittenSchema schema(written.dump(), Dialect::draft4);
        const SampleRules rules{.fill = round % 2 == 0 ? Fill::all : Fill::required};
        const std::optional<Json> value = sample(*schema, rules);
        ASSERT_TRUE(value) << written;
        ASSERT_EQ(sample(*schema, rules), value) << written;
        ASSERT_TRUE(oracle_accepts(written, *value)) << written << *value;

        for (size_t index = round % 30; index < earlier_values.size(); index += 30) {
            const bool is_accepted = is_valid(*schema, earlier_values[index]);
            ASSERT_EQ(is_accepted, oracle_accepts(written, earlier_values[index]))
                << written << earlier_values[index];
            refusals += is_accepted ? 0 : 1;
        }
        earlier_values.push_back(*value);
    }
    EXPECT_GT(refusals, 500);
}

TEST(Oracle, AcceptsEveryBodyThatAMockWouldMakeUp) {
    SchemaMaker maker;
    for (std::uint16_t seed = 0; seed < 300; ++seed) {
        const Json written = maker.make(3);
        const std::optional<Json> value =
            sample(*WrittenSchema(written.dump(), Dialect::draft4),
                   {.direction = Direction::response,
                    .fill = Fill::all,
                    .name = std::array{"price", "email", "id"}.at(seed % 3),
                    .uses_examples = seed % 2 == 0,
                    .look = Look::realistic,
                    .seed = seed});
        ASSERT_TRUE(value) << written;
        ASSERT_TRUE(oracle_accepts(written, *value)) << written << *value;
    }
}

}  // namespace
}  // namespace specgate
