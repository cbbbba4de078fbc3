// What a valid request gets from a mock without state.
#include "support/files.h"
#include "tests/mocks/served_spec.h"

namespace specgate::mocks {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::MatchesRegex;

std::string answering(const std::string& responses) {
    return "paths: {/a: {get: {responses: {" + responses + "}}}}\n";
}

Json made_up(const std::string& schema, const MemoryTree::Files& others = {}) {
    return ServedSpec(answering("200: " + json_content(schema)), {}, others).call("GET /a").json();
}

TEST(Statuses, TheLowestSuccessIsTheUsualOne) {
    const auto usual = [](const std::string& responses) {
        return ServedSpec(answering(responses)).call("GET /a").status;
    };
    EXPECT_EQ(usual("404: {}, 202: {}, 201: {}, default: {}"), 201);
    EXPECT_EQ(usual("2XX: {}, 204: {}"), 204);
    EXPECT_EQ(usual("2XX: {}, 404: {}"), 200);
    EXPECT_EQ(usual("default: {}, 404: {}"), 200);
    EXPECT_EQ(usual("302: {}, default: {}"), 302);
}

TEST(Negotiation, FollowsWeightsThenSpecificityThenJson) {
    ServedSpec mock(
        answering("200: {content: {application/xml: {}, text/csv: {}, application/json: {}, "
                  "'application/x+json; v=1': {}, 'application/x+json; v=2': {}}}"));
    const auto type_for = [&](const std::string& accept) {
        return mock.call("GET /a", "", {{"Accept", accept}}).header("Content-Type");
    };
    EXPECT_EQ(type_for("*/*"), "application/json");
    EXPECT_EQ(type_for("*/*, Text/CSV"), "text/csv");
    EXPECT_EQ(type_for("application/json;q=0.5, application/xml"), "application/xml");
    EXPECT_EQ(type_for("text/*;q=0.2, application/*;q=0"), "text/csv");
    EXPECT_EQ(type_for("application/json; charset=utf-8"), "application/json");
    EXPECT_EQ(type_for("application/x+json;v=2"), "application/x+json; v=2");
    EXPECT_EQ(mock.call("GET /a", "", {{"Accept", "image/png"}}).status, 406);
}

TEST(Bodies, AreWrittenInTheirMediaType) {
    const auto written = [](const std::string& content) {
        return ServedSpec(answering("200: {content: {" + content + "}}")).call("GET /a").body;
    };
    EXPECT_THAT(written("application/xml: {example: {id: 1, tags: [a<b]}, schema: {xml: {name: "
                        "pet}, properties: "
                        "{id: {xml: {attribute: true}}, tags: {xml: {wrapped: true}, items: {xml: "
                        "{name: tag}}}}}}"),
                EndsWith("<pet id=\"1\"><tags><tag>a&#60;b</tag></tags></pet>\n"));
    EXPECT_EQ(written("application/xml: {example: <a/>, schema: {type: object}}"), "<a/>");
    EXPECT_EQ(written("text/csv: {example: [{a: 1, b: 'x,\"'}]}"), "a,b\r\n1,\"x,\"\"\"\r\n");
    EXPECT_EQ(written("application/jsonl: {itemSchema: {const: 1}}"), "1\n1\n");
    EXPECT_EQ(written("text/event-stream: {schema: {const: {a: 1}}}"), "data: {\"a\":1}\n\n");
    EXPECT_EQ(written("'*/*': {schema: {const: {a: 1}}}"), "{\"a\":1}");
}

TEST(Headers, AreValidAndStayOnOneLine) {
    const Got got =
        ServedSpec(
            answering(
                R"(200: {headers: {X-Rate: {required: true, schema: {type: integer, minimum: 50}},
        X-Tags: {example: [a, b]}, X-Bad: {example: "a\r\nb: c"}, Content-Length: {example: 9}}})"))
            .call("GET /a");
    EXPECT_EQ(got.headers, (std::vector<Header>{{"X-Rate", "50"}, {"X-Tags", "a,b"}}));
}

TEST(MadeUpValues, LookRealAndObeyTheirSchema) {
    const Json user = made_up(
        "{properties: {email: {type: string}, first_name: {}, city: {type: string}, "
        "country: {pattern: '^[A-Z]{2}$'}, createdAt: {format: date-time}, age: {type: integer}, "
        "sku: {pattern: '^[A-Z]{3}-\\d{4}$'}, password: {writeOnly: true}}, required: [password]}");
    EXPECT_EQ(user["email"], "maya.lind@example.com");
    EXPECT_EQ(user["first_name"], "Maya");
    EXPECT_EQ(user["city"], "London");
    EXPECT_EQ(user["country"], "GB");
    EXPECT_EQ(user["age"], 34);
    EXPECT_THAT(user["sku"].get<std::string>(), MatchesRegex("[A-Z]{3}-[0-9]{4}"));
    EXPECT_FALSE(user.contains("password"));
}

TEST(MadeUpValues, FollowDynamicReferencesAndEndRecursion) {
    const Json page = made_up(
        "{$ref: pets.yaml}",
        {{"page.yaml",
          "{$id: 'https://example.com/page', required: [items], properties: {items: {type: array, "
          "minItems: 1, "
          "items: {$dynamicRef: '#item'}}}, $defs: {item: {$dynamicAnchor: item, not: true}}}"},
         {"pets.yaml",
          "{$ref: page.yaml, $defs: {pet: {$dynamicAnchor: item, required: [name, mother], "
          "properties: "
          "{name: {const: Rex}, mother: {anyOf: [{$ref: '#item'}, {type: 'null'}]}}}}}"}});
    EXPECT_EQ(page["items"][0]["name"], "Rex");
    EXPECT_LT(page.dump().size(), 500);
}

TEST(MadeUpValues, AreNeverInvalid) {
    const Got got =
        ServedSpec(answering("200: " + json_content("{type: integer, minimum: 2, maximum: 1}")))
            .call("GET /a");
    EXPECT_EQ(got.status, 501);
    EXPECT_THAT(got.violation(), HasSubstr("no value was found"));
}

TEST(MadeUpValues, ChangeOnlyWithTheSeedOrOnDemand) {
    const std::string spec =
        answering("200: " + json_content("{properties: {id: {format: uuid}}}"));
    ServedSpec mock(spec);
    EXPECT_EQ(mock.call("GET /a").body, ServedSpec(spec).call("GET /a").body);
    EXPECT_NE(mock.call("GET /a").body, ServedSpec(spec, {.seed = "7"}).call("GET /a").body);
    const std::string first = mock.prefer("GET /a", "dynamic=true").body;
    EXPECT_NE(first, mock.prefer("GET /a", "dynamic=true").body);
    EXPECT_EQ(first, ServedSpec(spec, {.is_dynamic = true}).call("GET /a").body);
    EXPECT_EQ(mock.prefer("GET /a", "dynamic=true, seed=x").body,
              mock.call("GET /a?__dynamic=true&__seed=x").body);
}

constexpr const char* named = R"(paths:
  /pets/{id}:
    get:
      parameters:
        - name: id
          in: path
          schema: {type: integer}
          examples: {cat: {value: 2}, lost: {value: 3}, silly: {value: x}}
      responses:
        200:
          content:
            application/json:
              schema: {properties: {name: {type: string}, pin: {writeOnly: true}}}
              examples:
                wrong: {value: {name: 5}}
                dog: {value: {name: Rex, pin: 1}}
                cat: {value: {name: Tom}}
        4XX: {content: {application/json: {examples: {other: {value: other}, silly: {value: silly}}}}}
        410: {content: {application/json: {examples: {lost: {value: lost}}}}})";

TEST(Examples, TheFirstValidOneIsUsualAndANamesakeAnswersItsRequest) {
    ServedSpec mock(named);
    EXPECT_EQ(mock.call("GET /pets/1").json(), Json({{"name", "Rex"}}));
    EXPECT_EQ(mock.call("GET /pets/2").json(), Json({{"name", "Tom"}}));
    EXPECT_EQ(mock.call("GET /pets/3").status, 410);
    EXPECT_EQ(mock.call("GET /pets/x").json(), "silly");
    EXPECT_EQ(mock.call("GET /pets/y").json(), "other");
}

TEST(Prefer, ChoosesAStatusOrAnExample) {
    ServedSpec mock(named);
    EXPECT_EQ(mock.prefer("GET /pets/1", "example=cat").json()["name"], "Tom");
    EXPECT_EQ(mock.prefer("GET /pets/1", "example=\"lost\"").status, 410);
    EXPECT_EQ(mock.prefer("GET /pets/1", "respond-async, code=418; example=silly").json(), "silly");
    EXPECT_EQ(mock.prefer("GET /pets/1", "code=429").status, 429);
    EXPECT_EQ(mock.call("GET /pets/1?__code=410").json(), "lost");
    EXPECT_THAT(mock.prefer("GET /pets/1", "code=500").violation(),
                EndsWith("has only 200, 410, 4XX"));
    EXPECT_THAT(mock.prefer("GET /pets/1", "code=200, example=x").violation(),
                EndsWith("only cat, dog, wrong"));
    EXPECT_EQ(mock.prefer("GET /pets/1", "code=soon").status, 400);
}

TEST(Fixtures, OfTheFirstFormatAreServedByStatusAndName) {
    const ScratchFolder folder;
    const auto write = [&](const char* name, const std::string& rest) {
        write_file_atomically(
            folder.path() / name,
            "kind: specgate-fixture\nformat: 1\noperation: GET /pets/{petId}\n" + rest);
    };
    write("usual.yaml", "status: 200\nheaders: {X-Own: 5}\nbody: {name: Bo}");
    write("deep/long.yml", "status: 200\nexample: long\nbody: {name: Bartholomew}");
    write("teapot.yaml", "status: 418\nbody: tea");
    ServedSpec mock(named, {.fixtures = folder.path()});
    EXPECT_EQ(mock.call("GET /pets/1").json()["name"], "Bo");
    EXPECT_EQ(mock.call("GET /pets/1").header("X-Own"), "5");
    EXPECT_EQ(mock.call("GET /pets/2").json()["name"], "Tom");
    EXPECT_EQ(mock.prefer("GET /pets/1", "example=long").json()["name"], "Bartholomew");
    EXPECT_EQ(mock.prefer("GET /pets/1", "code=418").json(), "tea");
    EXPECT_EQ(mock.prefer("GET /pets/1", "code=419").json(), "other");
}

}  // namespace
}  // namespace specgate::mocks
