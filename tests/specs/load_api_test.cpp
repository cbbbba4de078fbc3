#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "specs/diff/spec_diff.h"
#include "specs/schemas/evaluate.h"
#include "tests/written_spec.h"

namespace specgate {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(LoadApi, Swagger2AndOpenApi3GiveTheSameModel) {
    const Api swagger = api_from(R"(
swagger: 2.0
basePath: /v1/
produces: [application/json]
paths:
  /pets/{id}:
    parameters: [{name: id, in: path, type: integer, required: true}, {name: tags, in: query, type: string}]
    put:
      parameters:
        - {name: tags, in: query, type: array, items: {type: string}, collectionFormat: pipes}
        - {name: pet, in: body, required: true, schema: {required: [name]}}
      responses: {200: {schema: {type: string}}})");
    const Api openapi = api_from(R"(
openapi: 3.0.3
servers: [{url: 'https://{host}:8443/{version}', variables: {version: {default: v1}}}]
paths:
  /pets/{id}:
    put:
      parameters:
        - {name: tags, in: query, style: pipeDelimited, schema: {type: array, items: {type: string}}}
        - {name: id, in: path, schema: {type: integer}}
      requestBody: {required: true, content: {application/json: {schema: {required: [name]}}}}
      responses: {200: {content: {application/json: {schema: {type: string}}}}})");
    for (const Api* api : {&swagger, &openapi}) {
        EXPECT_EQ(api->base_path, "/v1");
        const Operation& operation = api->operations.at(0);
        EXPECT_EQ(name_of(operation), "PUT /pets/{id}");
        ASSERT_EQ(operation.parameters.size(), 2);
        EXPECT_TRUE(operation.parameters[0].required);
        EXPECT_FALSE(is_valid(*operation.parameters[0].schema, "seven"));
        EXPECT_EQ(operation.parameters[1].encoding.style, Style::pipe_delimited);
        EXPECT_EQ(operation.body->contents.at(0).media_type, "application/json");
        EXPECT_FALSE(is_valid(*operation.body->contents[0].schema, Json::object()));
        EXPECT_EQ(find_response(operation, 200)->contents.at(0).media_type, "application/json");
    }
}

TEST(LoadApi, Swagger2FormFieldsBecomeOneBody) {
    const Api api = api_from(R"(
swagger: '2.0'
paths: {/a: {post: {parameters: [{name: f, in: formData, type: file, required: true}, {name: n, in: formData, type: integer}]}}})");
    const Content& form = api.operations.at(0).body->contents.at(0);
    EXPECT_EQ(form.media_type, "multipart/form-data");
    EXPECT_TRUE(is_valid(*form.schema, R"({"f":"bytes"})"_json));
    EXPECT_FALSE(is_valid(*form.schema, R"({"n":1})"_json));
}

TEST(LoadApi, ReadsWhatOpenApi32Added) {
    const Api api = api_from(R"(
openapi: 3.2.0
paths:
  /a:
    query:
      parameters: [{name: q, in: querystring, content: {application/json: {$ref: '#/components/mediaTypes/Q'}}}]
    additionalOperations: {PURGE: {}}
components: {mediaTypes: {Q: {schema: {type: object}, examples: {one: {dataValue: {a: 1}}}}}})");
    ASSERT_EQ(api.operations.size(), 2);
    EXPECT_EQ(name_of(api.operations[0]), "PURGE /a");
    EXPECT_EQ(name_of(api.operations[1]), "QUERY /a");
    EXPECT_EQ(*api.operations[1].parameters.at(0).examples.at(0).value, R"({"a":1})"_json);
}

TEST(LoadApi, FollowsReferencesAcrossFilesAndInCircles) {
    const Api api = api_from(
        "openapi: 3.0.0\npaths: {/trees: {$ref: 'routes/all.yaml#/~1trees'}}",
        {{"routes/all.yaml",
          "/trees:\n  get:\n    responses: {200: {$ref: '#/ok'}}\n"
          "ok: {content: {'*/*': {schema: {$ref: '../my%20shapes/tree.json'}}}}"},
         {"my shapes/tree.json", R"({"properties": {"branch": {"$ref": "branch.yaml"}}})"},
         {"my shapes/branch.yaml", "properties:\n  tree: {$ref: tree.json}\nrequired: [tree]"}});
    EXPECT_EQ(to_string(api.operations.at(0).position), "routes/all.yaml:2");
    EXPECT_EQ(api.files.size(), 4);
    const auto mismatches = evaluate(*api.operations[0].responses.at(0).contents.at(0).schema,
                                     R"({"branch":{"tree":{"branch":{}}}})"_json);
    ASSERT_EQ(mismatches.size(), 1);
    EXPECT_EQ(to_string(mismatches[0].position), "my shapes/branch.yaml:3");
}

TEST(LoadApi, A31SchemaFileMayHaveAnIdAndAnchors) {
    const Api api = api_from(
        "openapi: 3.1.0\npaths: {/a: {get: {responses: {200: {content: {'*/*': {schema: {$ref: "
        "'s/a.yaml#list'}}}}}}}}",
        {{"s/a.yaml",
          "{$id: 'https://example.com/a', $defs: {l: {$anchor: list, items: {$ref: b.yaml}}}}"},
         {"s/b.yaml", "type: integer"}});
    const Schema& schema = *api.operations.at(0).responses.at(0).contents.at(0).schema;
    EXPECT_TRUE(is_valid(schema, "[1]"_json));
    EXPECT_FALSE(is_valid(schema, "[true]"_json));
}

TEST(LoadApi, AFlawIsReportedWithItsLine) {
    const auto flaw_in = [](const std::string& keys) { return error_of([&] { api_with(keys); }); };
    const auto flaw_in_schema = [&](const std::string& schema) {
        return flaw_in("requestBody: {content: {application/json: {schema: " + schema + "}}}");
    };
    EXPECT_EQ(flaw_in_schema("{$ref: '#/none'}"), "api.yaml:4: $ref \"#/none\" points to nothing");
    EXPECT_THAT(flaw_in_schema("{$ref: gone.yaml}"), HasSubstr("needs the file gone.yaml"));
    EXPECT_THAT(flaw_in_schema("{$ref: 'https://example.com/a.json'}"),
                HasSubstr("fetches nothing"));
    EXPECT_THAT(flaw_in_schema("{type: int}"), StartsWith("api.yaml:4: \"int\" is not a type"));
    EXPECT_THAT(flaw_in_schema("{maximum: ten}"), StartsWith("api.yaml:4: expected a number"));
    EXPECT_THAT(flaw_in("requestBody: {$ref: '#/paths/~1things~1{id}/post/requestBody'}"),
                HasSubstr("back to itself"));
    EXPECT_THAT(flaw_in("x-max-latency-ms: fast"), StartsWith("api.yaml:4: x-max-latency-ms must"));
    EXPECT_THAT(flaw_in("responses: {ok: {}}"), StartsWith("api.yaml:4: \"ok\" is not a status"));
    EXPECT_THAT(flaw_in("responses: [200]"), StartsWith("api.yaml:4: expected keys and values"));
    EXPECT_THAT(error_of([] { api_from("name: something else"); }),
                HasSubstr("not an OpenAPI spec"));
    EXPECT_THAT(error_of([] { api_from("openapi: 4.0.0"); }), HasSubstr("4.0.0 is not supported"));
}

TEST(LoadApi, TheDigestIgnoresLayoutButNotData) {
    const std::string digest = api_from("openapi: 3.1.0\ninfo: {a: 1, b: 2}").digest;
    EXPECT_EQ(api_from(R"({"info": {"b": 2, "a": 1}, "openapi": "3.1.0"})").digest, digest);
    EXPECT_NE(api_from("openapi: 3.1.0\ninfo: {a: 1, b: 3}").digest, digest);
}

TEST(SpecChanges, NameOperationsStatusesAndLatencyButNotARenamedParameter) {
    const Api before = api_from(
        "openapi: 3.1.0\npaths: {/a: {get: {}}, '/b/{x}': {get: {x-max-latency-ms: 200, responses: "
        "{200: {}}}}}");
    const Api after = api_from(
        "openapi: 3.1.0\npaths: {/c: {get: {}}, '/b/{y}': {get: {x-max-latency-ms: 500, responses: "
        "{201: {}}}}}");
    std::vector<std::string> changes;
    for (const SpecChange& change : diff_specs(before, after).changes) {
        changes.push_back(change.rule + " " + change.operation);
    }
    EXPECT_THAT(changes, ElementsAre("status-added GET /b/{y}", "status-removed GET /b/{y}",
                                     "latency-raised GET /b/{y}", "operation-added GET /c",
                                     "operation-removed GET /a"));
}

}  // namespace
}  // namespace specgate
