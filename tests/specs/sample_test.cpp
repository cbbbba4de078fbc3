#include "specs/samples/sample.h"

#include <regex>

#include <gmock/gmock.h>

#include "tests/written_spec.h"

namespace specgate {
namespace {

Json sample_of(const std::string& schema, SampleRules rules = {}) {
    return sample(*WrittenSchema(schema), rules).value_or("none");
}

TEST(Sample, FillsRequiredOrAllProperties) {
    const std::string schema =
        "{required: [a], properties: {a: {type: integer}, b: {type: boolean}}}";
    EXPECT_EQ(sample_of(schema), R"({"a":1})"_json);
    EXPECT_EQ(sample_of(schema, {.fill = Fill::all}), R"({"a":1,"b":true})"_json);
}

TEST(Sample, LeavesOutWhatDoesNotTravelThatWay) {
    const std::string schema =
        "{required: [id, pin], properties: {id: {const: 1, readOnly: true}, pin: {const: 2, "
        "writeOnly: true}}}";
    EXPECT_EQ(sample_of(schema, {Direction::request}), R"({"pin":2})"_json);
    EXPECT_EQ(sample_of(schema, {Direction::response}), R"({"id":1})"_json);
}

TEST(Sample, PrefersAnExampleButOnlyAValidOne) {
    EXPECT_EQ(sample_of("{type: integer, example: 42}"), 42);
    EXPECT_EQ(sample_of("{type: integer, example: 42, minimum: 50}"), 50);
}

TEST(Sample, MeetsNarrowNumericRules) {
    EXPECT_EQ(sample_of("{type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}"), 0.5);
    EXPECT_EQ(sample_of("{type: number, minimum: 0.25, maximum: 0.35, multipleOf: 0.1}"), 0.3);
    EXPECT_EQ(sample_of("{type: integer, exclusiveMaximum: -5}"), -6);
    EXPECT_EQ(sample_of("{type: integer, minimum: 9223372036854775807}").dump(),
              "9223372036854775807");
    EXPECT_EQ(sample_of("{type: integer, allOf: [{multipleOf: 4}, {multipleOf: 6}]}"), 12);
}

TEST(Sample, MatchesPatternsAccordingToAnotherEngine) {
    for (const std::string pattern :
         {"^shp_[0-9a-f]{12}$", R"(^\+?[1-9]\d{1,14}$)", "^(GB|FR)-[A-Z]{2,4}(/x)?$",
          R"(^[^@\s]+@[^@\s]+\.[a-z]{2,}$)", R"(^(?=.*[A-Z])(?=.*\d)(?=.*[!@#]).{8,}$)",
          R"(^\d{3}(?:\.\d{3})+$)", R"(^(?!a)[a-z]+$)", R"(^\x41\u0042[\]\\-]$)"}) {
        const Json value = sample_of(Json{{"type", "string"}, {"pattern", pattern}}.dump());
        EXPECT_NE(value, "none") << pattern;
        EXPECT_TRUE(std::regex_search(value.get<std::string>(), std::regex(pattern)))
            << pattern << " " << value;
    }
}

TEST(Sample, StretchesAPatternToItsLength) {
    EXPECT_EQ(sample_of("{type: string, pattern: '^x[0-9]+z$', minLength: 30, maxLength: 30}"),
              "x" + std::string(28, '1') + "z");
}

TEST(Sample, UniqueItemsDiffer) {
    EXPECT_EQ(sample_of("{minItems: 3, uniqueItems: true, items: {enum: [a, b, c]}}"),
              R"(["a","b","c"])"_json);
}

TEST(Sample, RecursionEnds) {
    EXPECT_EQ(sample_of("{type: object, required: [kids], properties: {kids: {type: array, items: "
                        "{$ref: '#'}}}}"),
              R"({"kids":[{"kids":[]}]})"_json);
    EXPECT_EQ(sample_of("{type: object, required: [self], properties: {self: {$ref: '#'}}}"),
              "none");
}

TEST(Sample, TagsTheBranchThatItChose) {
    EXPECT_EQ(sample_of(R"(
oneOf: [{$ref: '#/definitions/Cat'}]
discriminator: {propertyName: kind}
definitions: {Cat: {type: object, required: [lives], properties: {lives: {const: 9}}}})"),
              R"({"kind":"Cat","lives":9})"_json);
}

TEST(Sample, KeepsOnlyOptionalPropertiesThatGoTogether) {
    EXPECT_EQ(
        sample_of(
            "{properties: {a: {const: 1}, b: {const: 2}, c: {const: 3}}, not: {required: [a, b]}}",
            {.fill = Fill::all}),
        R"({"a":1,"c":3})"_json);
}

TEST(Sample, AnImpossibleSchemaGivesNothing) {
    EXPECT_EQ(sample_of("{type: string, minLength: 3, maxLength: 2}"), "none");
    EXPECT_EQ(sample_of("{allOf: [{type: string}, {type: integer}]}"), "none");
}

}  // namespace
}  // namespace specgate
