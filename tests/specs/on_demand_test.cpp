// Named schemas that are built on demand, as a mock has them, differ from others in nothing.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "specs/documents/data_digest.h"
#include "tests/written_spec.h"

namespace specgate {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* pets = R"(
components:
  schemas:
    Pet: &pet
      properties:
        version: {enum: [1.10, True, ~]}
    Cat: {<<: *pet, title: A cat}
    Copy: *pet
    Anything: true
definitions:
  Dog:
    required:
      - name
)";

std::string flaw_of(const std::string& text) {
    return error_of([&] { const Document document("a.yaml", text, NamedSchemas::on_demand); });
}

Api served(const std::string& version, const std::string& reference, const std::string& schemas) {
    const std::string text =
        "openapi: " + version + "\npaths: {/a: {get: {parameters: [{name: q, in: query, " +
        "schema: {$ref: '" + reference + "'}}]}}}\ncomponents: {schemas: {" + schemas + "}}";
    return load_api(MemoryTree(MemoryTree::Files{{"api.yaml", text}}), "api.yaml",
                    Purpose::serving);
}

const Schema& target_in(const Api& api) {
    return *api.operations.at(0).parameters.at(0).schema->reference;
}

TEST(OnDemand, ASchemaWaitsUntilItIsAskedFor) {
    const Document document("a.yaml", pets, NamedSchemas::on_demand);
    const Node named = document.root()["definitions"];
    EXPECT_TRUE(named.value()["Dog"].is_discarded());
    EXPECT_EQ(named["Dog"].value(), R"({"required": ["name"]})"_json);
    EXPECT_EQ(&named["Dog"].value(), &named.members().at(0).second.value());
}

TEST(OnDemand, LinesAndSpellingsAreKept) {
    const Document built("a.yaml", pets);
    const Document waiting("a.yaml", pets, NamedSchemas::on_demand);
    for (const char* pointer :
         {"/components/schemas/Pet", "/components/schemas/Cat/title", "/components/schemas/Copy",
          "/components/schemas/Copy/properties", "/definitions/Dog/required/0"}) {
        const Node node = waiting.root().at_pointer(pointer);
        EXPECT_EQ(node.position(), built.root().at_pointer(pointer).position()) << pointer;
        EXPECT_EQ(&node.document().root().value(), &waiting.root().value()) << pointer;
    }
    const Node listed =
        waiting.root().at_pointer("/components/schemas/Pet/properties/version/enum");
    EXPECT_THAT(listed.texts(), testing::ElementsAre("1.10", "True", ""));
}

TEST(OnDemand, TheDigestIsTheSameWhateverIsBuilt) {
    const Document built("a.yaml", pets);
    const Document waiting("a.yaml", pets, NamedSchemas::on_demand);
    EXPECT_EQ(digest_of({&waiting}), digest_of({&built}));
    ASSERT_TRUE(waiting.root()["definitions"]["Dog"]);
    EXPECT_EQ(digest_of({&waiting}), digest_of({&built}));
}

TEST(OnDemand, AMalformedSchemaIsRefusedThoughNothingUsesIt) {
    EXPECT_THAT(flaw_of("definitions:\n  A:\n    a: {b: 1,\n      b: 2}"),
                StartsWith("a.yaml:4: the key \"b\" is already on line 3"));
    EXPECT_THAT(flaw_of("definitions:\n  A: {<<: 5}"), StartsWith("a.yaml:2: << merges"));
    EXPECT_THAT(flaw_of("definitions:\n  A: {[a]: 5}"), StartsWith("a.yaml:2: a key must be text"));
    EXPECT_THAT(flaw_of("{\"definitions\": {\"A\": " + std::string(255, '[')),
                HasSubstr("nested more than"));
}

TEST(OnDemand, AnchorsAndIdsAreFoundInSchemasThatNoPointerNames) {
    const std::string schemas = "A: {items: {$anchor: here, format: a}}, B: {$id: b, format: b}";
    EXPECT_EQ(target_in(served("3.1.0", "#here", schemas)).format, "a");
    EXPECT_EQ(target_in(served("3.1.0", "b", schemas)).format, "b");
}

TEST(OnDemand, HeirsAreFoundThoughNothingRefersToThem) {
    const Api api = served("3.0.3", "#/components/schemas/Pet",
                           "Pet: {discriminator: {propertyName: kind}}, "
                           "Cat: {allOf: [$ref: '#/components/schemas/Pet']}");
    const std::optional<Discriminator>& discriminator = target_in(api).discriminator;
    EXPECT_TRUE(discriminator && discriminator->mapping.contains("Cat"));
}

}  // namespace
}  // namespace specgate
