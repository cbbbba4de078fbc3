#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "specs/compare/comparison.h"
#include "specs/schemas/evaluate.h"
#include "tests/written_spec.h"

namespace specgate {
namespace {

constexpr EvaluationRules with_content{.checks_content = true};

// The two schemas, and the rule under which the step from the wider to the narrower is told.
struct Narrowing {
    const char* wide;
    const char* narrow;
    const char* rule;
};

const std::vector<Narrowing> narrowings{
    {"{}", "{type: string}", "type-changed"},
    {"{type: number}", "{type: integer}", "type-changed"},
    {"{type: [string, 'null']}", "{type: string}", "nullable-removed"},
    {"{enum: [a, b]}", "{enum: [a]}", "enum-value-removed"},
    {"{type: string}", "{const: a}", "enum-added"},
    {"{type: integer, maximum: 10}", "{type: integer, maximum: 9}", "maximum-changed"},
    {"{type: number, minimum: 0}", "{type: number, exclusiveMinimum: 0}", "minimum-changed"},
    {"{type: number, multipleOf: 0.01}", "{type: number, multipleOf: 0.05}", "multiple-of-changed"},
    {"{type: integer, format: int64}", "{type: integer, format: int32}", "format-changed"},
    {"{type: string}", "{type: string, format: date}", "format-added"},
    {"{type: string}", "{type: string, minLength: 2}", "min-length-added"},
    {"{type: string, maxLength: 9}", "{type: string, maxLength: 8}", "max-length-changed"},
    {"{type: string, pattern: '^[a-z0-9]+$'}", "{type: string, pattern: '^[a-z]+$'}",
     "pattern-changed"},
    {"{type: string}", "{type: string, contentEncoding: base64}", "content-added"},
    {"{type: array}", "{type: array, items: {type: string}}", "items-added"},
    {"{type: array}", "{type: array, minItems: 1}", "min-items-added"},
    {"{type: array}", "{type: array, maxItems: 2}", "max-items-added"},
    {"{type: array}", "{type: array, uniqueItems: true}", "unique-items-added"},
    {"{type: array}", "{type: array, contains: {type: integer}}", "contains-added"},
    {"{type: array}", "{type: array, prefixItems: [{type: integer}]}", "prefix-items-added"},
    {"{type: array}", "{type: array, unevaluatedItems: false}", "items-added"},
    {"{type: object}", "{type: object, required: [a]}", "required-added"},
    {"{type: object}", "{type: object, properties: {a: {type: string}}}", "property-added"},
    {"{type: object}", "{type: object, additionalProperties: false}",
     "additional-properties-added"},
    {"{type: object}", "{type: object, unevaluatedProperties: false}",
     "additional-properties-added"},
    {"{type: object}", "{type: object, patternProperties: {'^x-': {type: string}}}",
     "pattern-properties-added"},
    {"{type: object}", "{type: object, propertyNames: {maxLength: 3}}", "property-names-added"},
    {"{type: object}", "{type: object, minProperties: 1}", "min-properties-added"},
    {"{type: object}", "{type: object, maxProperties: 1}", "max-properties-added"},
    {"{type: object}", "{type: object, dependentRequired: {a: [b]}}", "dependent-required-added"},
    {"{type: object}", "{type: object, dependentSchemas: {a: {required: [b]}}}",
     "dependent-schemas-added"},
    {"{type: string}", "{type: string, not: {const: a}}", "not-added"},
    {"{type: object}", "{type: object, if: {required: [a]}, then: {required: [b]}}", "if-added"},
    {"{anyOf: [{type: object, required: [a]}, {type: object, required: [b]}]}",
     "{type: object, required: [a]}", "alternative-removed"},
    {"{type: object, properties: {next: {$ref: '#'}, n: {type: integer}}}",
     "{type: object, properties: {next: {$ref: '#'}, n: {type: integer, minimum: 0}}}",
     "minimum-added"},
};

const std::vector<std::pair<const char*, const char*>> equals{
    {"{enum: [a, b]}", "{type: string, enum: [b, a]}"},
    {"{const: 1}", "{enum: [1.0]}"},
    {"{type: integer, minimum: 1, maximum: 3}", "{enum: [1, 2, 3]}"},
    {"{type: integer, exclusiveMinimum: 0}", "{type: integer, minimum: 1}"},
    {"{type: [string, 'null']}", "{oneOf: [{type: 'null'}, {type: string}]}"},
    {"{enum: [a, b]}", "{oneOf: [{const: a}, {const: b}]}"},
    {"{type: string, pattern: '^\\d+$'}", "{type: string, pattern: '^[0-9][0-9]*$'}"},
    {"{type: string, minLength: 0, maximum: 3}", "{type: string}"},
    {"{type: object, additionalProperties: true}", "{type: object}"},
    {"{type: object, required: [a, b], properties: {a: {type: string}, b: {type: integer}}}",
     "{allOf: [{required: [b], properties: {b: {type: integer}}}, {$ref: '#/$defs/A'}], $defs: "
     "{A: {type: object, required: [a], properties: {a: {type: string}}}}}"},
    {"{type: array, items: {$ref: '#'}}",
     "{type: array, items: {type: array, items: {$ref: '#'}}}"},
};

void expect_witness(const std::optional<Specimen>& specimen, const Schema& accepting,
                    const Schema& refusing) {
    ASSERT_TRUE(specimen);
    const Json value = Json::parse(specimen->json);
    EXPECT_TRUE(is_valid(accepting, value, with_content)) << value;
    EXPECT_FALSE(is_valid(refusing, value, with_content)) << value;
}

TEST(Compare, EachKeywordNarrowsWithAWitnessAndWidensTheOtherWay) {
    for (const Narrowing& row : narrowings) {
        SCOPED_TRACE(std::string(row.wide) + " to " + row.narrow);
        const WrittenSchema wide(row.wide);
        const WrittenSchema narrow(row.narrow);
        SchemaComparison comparison(Direction::either);
        const SchemaChanges& forth = comparison.compare(&*wide, &*narrow);
        const SchemaChanges& back = comparison.compare(&*narrow, &*wide);
        EXPECT_EQ(name_of(breadth_of(forth)), "narrower");
        EXPECT_EQ(name_of(breadth_of(back)), "wider");
        ASSERT_EQ(forth.differences.size(), 1);
        ASSERT_EQ(back.differences.size(), 1);
        EXPECT_EQ(forth.differences[0].difference->rule, row.rule);
        expect_witness(forth.differences[0].lost, *wide, *narrow);
        expect_witness(back.differences[0].gained, *wide, *narrow);
    }
}

TEST(Compare, AnotherWayToSayTheSameIsNoDifference) {
    for (const auto& [first, second] : equals) {
        const WrittenSchema one(first);
        const WrittenSchema other(second);
        SchemaComparison comparison(Direction::either);
        EXPECT_EQ(comparison.compare(&*one, &*other).differences.size(), 0) << first;
        EXPECT_EQ(comparison.compare(&*other, &*one).differences.size(), 0) << first;
    }
}

Breadth breadth_between(const std::string& before, const std::string& after) {
    const WrittenSchema first(before);
    const WrittenSchema second(after);
    SchemaComparison comparison(Direction::either);
    return breadth_of(comparison.compare(&*first, &*second));
}

TEST(Compare, AShiftedRangeIsBoth) {
    EXPECT_EQ(breadth_between("{minimum: 1, maximum: 5}", "{minimum: 2, maximum: 6}"),
              Breadth::both);
}

TEST(Compare, WhatCanBeNeitherProvenNorShownIsUnknown) {
    EXPECT_EQ(breadth_between(R"({type: string, pattern: '^(a)\1$'})",
                              "{type: string, pattern: '^(?=a)aa$'}"),
              Breadth::unknown);
}

TEST(Compare, AMemberMayEscapeOnePatternThroughAnotherThatOverlapsIt) {
    const auto closed = [](const std::string& patterns) {
        return "{type: object, additionalProperties: false, patternProperties: {" + patterns + "}}";
    };
    const std::string open = "{type: object, patternProperties: {'^a': {type: string}}}";
    EXPECT_EQ(breadth_between(open, closed("'^ab': {type: integer}")), Breadth::both);
    EXPECT_EQ(breadth_between(open, closed("'^ab': {type: string}")), Breadth::narrower);
    EXPECT_EQ(breadth_between(open, closed("'^b': {type: integer}")), Breadth::narrower);
}

TEST(Compare, AWiderBranchOfOneOfAlsoLosesValues) {
    EXPECT_EQ(breadth_between("{type: integer, oneOf: [{minimum: 0, maximum: 5}, {minimum: 9}]}",
                              "{type: integer, oneOf: [{minimum: 0, maximum: 9}, {minimum: 9}]}"),
              Breadth::both);
}

}  // namespace
}  // namespace specgate
