#include "specs/schemas/evaluate.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/written_spec.h"

namespace specgate {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Each mismatch as "keyword place".
std::vector<std::string> faults(const WrittenSchema& schema, const std::string& value,
                                Direction direction = Direction::either) {
    std::vector<std::string> names;
    for (const Mismatch& mismatch : evaluate(*schema, Json::parse(value), {direction})) {
        names.push_back(mismatch.keyword + " " + mismatch.place);
    }
    return names;
}

TEST(Evaluate, AMismatchHasItsPointerWordsAndLine) {
    const WrittenSchema schema("items:\n  properties:\n    price:\n      type: number\n");
    const auto mismatches = evaluate(*schema, R"([{}, {"price": "12.50"}, {"price": "1"}])"_json);
    ASSERT_EQ(mismatches.size(), 1);
    EXPECT_EQ(mismatches[0].pointer, "/1/price");
    EXPECT_EQ(mismatches[0].place, "/*/price");
    EXPECT_EQ(mismatches[0].problem, R"(is "12.50", expected a number)");
    EXPECT_EQ(to_string(mismatches[0].position), "schema.yaml:4");
}

TEST(Evaluate, EachMissingOrUnwantedPropertyIsAFaultOfItsOwn) {
    EXPECT_THAT(faults(WrittenSchema("{required: [a, b], additionalProperties: false}"),
                       R"({"c":1,"d":1})"),
                ElementsAre("required /a", "required /b", "additionalProperties /c",
                            "additionalProperties /d"));
}

TEST(Evaluate, TheKeysOfAMapAreNotPartOfAPlace) {
    EXPECT_THAT(faults(WrittenSchema("additionalProperties: {required: [n]}"), R"({"id-81":{}})"),
                ElementsAre("required /*/n"));
}

TEST(Evaluate, FaultsInsideANullableObjectKeepTheirOwnNames) {
    const WrittenSchema schema("anyOf: [{type: 'null'}, {type: object, required: [a, b]}]");
    EXPECT_THAT(faults(schema, "{}"), ElementsAre("required /a", "required /b"));
    EXPECT_THAT(faults(schema, "5"), ElementsAre("anyOf "));
}

TEST(Evaluate, TheBranchWhoseTagMatchesIsTheOneReported) {
    const WrittenSchema schema(
        R"(oneOf: [{properties: {k: {const: a}}}, {properties: {k: {const: b}}, required: [x, y]}])");
    EXPECT_THAT(faults(schema, R"({"k":"b"})"), ElementsAre("required /x", "required /y"));
}

TEST(Evaluate, NumbersAreComparedExactly) {
    EXPECT_THAT(faults(WrittenSchema("multipleOf: 0.01"), "19.99"), IsEmpty());
    EXPECT_THAT(faults(WrittenSchema("multipleOf: 0.01"), "19.995"), ElementsAre("multipleOf "));
    EXPECT_THAT(faults(WrittenSchema("maximum: 9007199254740992"), "9007199254740993"),
                ElementsAre("maximum "));
    EXPECT_THAT(faults(WrittenSchema("const: -1"), "18446744073709551615"), ElementsAre("const "));
    EXPECT_THAT(faults(WrittenSchema("format: int32"), "2147483648"), ElementsAre("format "));
    EXPECT_THAT(faults(WrittenSchema("format: int64"), "9223372036854775807"), IsEmpty());
}

TEST(Evaluate, PatternsAreReadAsEcmaScriptReadsThem) {
    EXPECT_THAT(faults(WrittenSchema(R"(pattern: '^[\w-.]+$')"), R"("a-b.c")"), IsEmpty());
    EXPECT_THAT(faults(WrittenSchema(R"(pattern: '^[\w-.]+$')"), R"("a b")"),
                ElementsAre("pattern "));
    EXPECT_THAT(faults(WrittenSchema("pattern: '^a$'"), R"("a\n")"), ElementsAre("pattern "));
    EXPECT_THAT(faults(WrittenSchema("pattern: '^.*$'"), Json(std::string(300'000, 'a')).dump()),
                IsEmpty());
}

TEST(Evaluate, APatternThatRunsAwayIsNotAPass) {
    EXPECT_THAT(
        faults(WrittenSchema("pattern: '^(a+)+$'"), Json(std::string(60, 'a') + "!").dump()),
        ElementsAre("pattern "));
}

TEST(Evaluate, ACycleOfReferencesEnds) {
    const WrittenSchema schema(
        "{$ref: '#/$defs/a', $defs: {a: {allOf: [{$ref: '#'}], type: string}}}");
    EXPECT_THAT(faults(schema, R"("text")"), IsEmpty());
    EXPECT_THAT(faults(schema, "1"), ElementsAre("type "));
}

TEST(OpenApi30, NullableAdmitsNullBesideATypeOrAComposition) {
    const auto faults_of_null = [](const char* text, Dialect dialect) {
        return faults(WrittenSchema(text, dialect), "null");
    };
    EXPECT_THAT(faults_of_null("{type: string, nullable: true}", Dialect::openapi30), IsEmpty());
    EXPECT_THAT(faults_of_null("{allOf: [{type: string}], nullable: true}", Dialect::openapi30),
                IsEmpty());
    EXPECT_THAT(faults_of_null("{type: string, x-nullable: true}", Dialect::swagger2), IsEmpty());
    EXPECT_THAT(faults_of_null("{enum: [a], nullable: true}", Dialect::openapi30),
                ElementsAre("enum "));
    EXPECT_THAT(faults_of_null("{type: string, nullable: true}", Dialect::draft2020),
                ElementsAre("type "));
}

TEST(OpenApi30, KeywordsBesideAReferenceCountOnlyFrom31) {
    const char* text = "{$ref: '#/definitions/a', maximum: 1, definitions: {a: {}}}";
    EXPECT_THAT(faults(WrittenSchema(text, Dialect::openapi30), "2"), IsEmpty());
    EXPECT_THAT(faults(WrittenSchema(text, Dialect::draft2020), "2"), ElementsAre("maximum "));
}

TEST(Direction, ReadOnlyAndWriteOnlyApplyAcrossAllOfAndReferences) {
    const WrittenSchema schema(R"(
allOf:
  - required: [id, pin]
  - properties: {id: {$ref: '#/$defs/id'}, pin: {writeOnly: true}}
$defs: {id: {readOnly: true}})");
    EXPECT_THAT(faults(schema, R"({"pin":1})", Direction::request), IsEmpty());
    EXPECT_THAT(faults(schema, R"({"id":1})", Direction::request),
                ElementsAre("required /pin", "readOnly /id"));
    EXPECT_THAT(faults(schema, R"({"id":1})", Direction::response), IsEmpty());
    EXPECT_THAT(faults(schema, R"({"pin":1})", Direction::response),
                ElementsAre("required /id", "writeOnly /pin"));
}

TEST(Discriminator, ChoosesAmongOverlappingBranches) {
    const WrittenSchema schema(R"(
oneOf: [{$ref: '#/definitions/Cat'}, {$ref: '#/definitions/Dog'}]
discriminator: {propertyName: kind, mapping: {hound: Dog}}
definitions: {Cat: {required: [lives]}, Dog: {required: [bark]}})",
                               Dialect::openapi30);
    EXPECT_THAT(faults(schema, R"({"kind":"Cat","lives":9,"bark":1})"), IsEmpty());
    EXPECT_THAT(faults(schema, R"({"kind":"hound","lives":9})"), ElementsAre("required /bark"));
    EXPECT_THAT(faults(schema, R"({"kind":"fish","lives":9})"), ElementsAre("discriminator /kind"));
    EXPECT_THAT(faults(schema, R"({"lives":9})"), ElementsAre("discriminator /kind"));
}

TEST(Discriminator, OnAParentBringsInTheNamedHeir) {
    const WrittenSchema schema(R"(
$ref: '#/definitions/Pet'
definitions:
  Pet: {discriminator: kind, required: [kind]}
  Cat: {allOf: [{$ref: '#/definitions/Pet'}, {required: [lives]}]}
  Lion: {allOf: [{$ref: '#/definitions/Cat'}, {required: [mane]}]})",
                               Dialect::swagger2);
    EXPECT_THAT(faults(schema, R"({"kind":"Pet"})"), IsEmpty());
    EXPECT_THAT(faults(schema, R"({"kind":"Cat","lives":9})"), IsEmpty());
    EXPECT_THAT(faults(schema, R"({"kind":"Lion"})"),
                ElementsAre("required /lives", "required /mane"));
}

}  // namespace
}  // namespace specgate
