// Which operation a request reaches, and how a bad one is refused.
#include "support/text.h"
#include "tests/mocks/served_spec.h"

namespace specgate::mocks {
namespace {

using testing::HasSubstr;

std::string says(const std::string& word) {
    return "{responses: {200: " + json_content("{const: " + word + "}") + "}}";
}

TEST(Routing, TakesLiteralThenMixedThenTemplatedSegments) {
    ServedSpec mock(
        "servers: [{url: 'https://example.com/v1/'}]\npaths:"
        "\n  /files/{id}: {get: " +
        says("id") +
        "}"
        "\n  /files/{name}.{ext}: {get: " +
        says("mixed") +
        "}"
        "\n  /files/{name}.json: {get: " +
        says("json") +
        "}"
        "\n  /files/a.json: {get: " +
        says("literal") +
        "}"
        "\n  /{any}/a.json/x: {get: " +
        says("late") + "}");
    for (const std::string base : {"GET ", "GET /v1"}) {
        EXPECT_EQ(mock.call(base + "/files/a").json(), "id");
        EXPECT_EQ(mock.call(base + "/files/a.txt").json(), "mixed");
        EXPECT_EQ(mock.call(base + "/files/b.json").json(), "json");
        EXPECT_EQ(mock.call(base + "/files/%61.json?x=/y").json(), "literal");
        EXPECT_EQ(mock.call(base + "/files/a.json/x").json(), "late");
        EXPECT_EQ(mock.call(base + "/files/").status, 404);
    }
    EXPECT_EQ(mock.call("GET /v10/files/a").status, 404);
}

TEST(Routing, Answers405WithAllowUnlessTheSegmentIsAnId) {
    ServedSpec mock(R"(paths:
  /pets/mine: {get: {}, post: {}}
  /pets/7: {get: {}}
  /pets/{id}:
    delete: {parameters: [{name: id, in: path, schema: {type: integer}}], responses: {204: {}}})");
    const Got got = mock.call("DELETE /pets/mine");
    EXPECT_EQ(got.status, 405);
    EXPECT_EQ(got.header("Allow"), "GET, HEAD, POST");
    EXPECT_EQ(mock.call("DELETE /pets/7").status, 204);
    EXPECT_EQ(mock.call("OPTIONS /pets/8").header("Allow"), "DELETE");
}

TEST(Routing, TellsOperationsOfOnePathApartByTheirQuery) {
    ServedSpec mock("paths: {/a: {get: " + says("plain") + "}, '/a?acl': {get: " + says("acl") +
                    "}}");
    EXPECT_EQ(mock.call("GET /a").json(), "plain");
    EXPECT_EQ(mock.call("GET /a?x=1&acl").json(), "acl");
}

ServedSpec with_errors(const std::vector<std::string>& statuses) {
    std::string responses = "204: {}";
    for (const std::string& status : statuses) {
        responses.append(", ").append(status).append(": ").append(
            json_content("{const: is" + status + "}"));
    }
    return ServedSpec("paths: {/a: {post: {requestBody: " + json_content("{type: object}") +
                      ", responses: {" + responses + "}}}}");
}

TEST(Refusals, UseTheSpecsOwnStatusThenItsRangeThenItsDefault) {
    const auto refuse = [](const std::vector<std::string>& statuses, const std::string& body) {
        const Got got = with_errors(statuses).call("POST /a", body);
        EXPECT_THAT(got.violation(), HasSubstr("body is"));
        return std::to_string(got.status) + " " + got.json().get<std::string>();
    };
    EXPECT_EQ(refuse({"400", "422"}, "{"), "400 is400");
    EXPECT_EQ(refuse({"400", "422"}, "5"), "422 is422");
    EXPECT_EQ(refuse({"422", "4XX"}, "{"), "422 is422");
    EXPECT_EQ(refuse({"404", "4XX", "default"}, "5"), "400 is4XX");
    EXPECT_EQ(refuse({"404", "default"}, "5"), "400 isdefault");
}

TEST(Refusals, AreProblemsWhereTheSpecHasNone) {
    const Got got = with_errors({"404"}).call("POST /a", "5");
    EXPECT_EQ(got.header("Content-Type"), "application/problem+json");
    EXPECT_EQ(got.json()["status"], 400);
    EXPECT_EQ(got.json()["violations"],
              Json::parse(R"([{"rule": "type", "place": "body", "file": "api.yaml",
        "line": 2, "message": "body is 5, expected an object"}])"));
    EXPECT_EQ(with_errors({"400"}).call("POST /a", "x", {{"Content-Type", "text/csv"}}).status,
              415);
}

TEST(Refusals, PutTheCauseIntoAMadeUpBodyAndKeepTheHeaderOneShortLine) {
    ServedSpec mock("paths: {/a: {post: {requestBody: " +
                    json_content("{additionalProperties: false}") + ", responses: {200: {}, 400: " +
                    json_content("{properties: {code: {enum: [gone, bad_request]}, status: {type: "
                                 "integer}, message: {}}}") +
                    "}}}}");
    const Got got = mock.call("POST /a", R"({"é\r\nSet-Cookie: a": 1})");
    EXPECT_EQ(got.json(),
              Json({{"code", "bad_request"}, {"status", 400}, {"message", got.violation()}}));
    EXPECT_THAT(got.header("Specgate-Violations"), HasSubstr(R"(\u00e9\r\nSet-Cookie)"));

    Json wide;
    for (int index = 0; index < 400; ++index) {
        wide[std::string(300, 'x') + std::to_string(index)] = 1;
    }
    EXPECT_LT(mock.call("POST /a", wide.dump()).header("Specgate-Violations").size(), 4200);
}

TEST(Refusals, LetReadOnlyPropertiesPassButNoteThem) {
    ServedSpec mock("paths: {/a: {put: {requestBody: " +
                    json_content("{properties: {id: {readOnly: true}}}") + "}}}");
    const Got got = mock.call("PUT /a", R"({"id": 1})");
    EXPECT_EQ(got.status, 200);
    EXPECT_EQ(got.violation(), "body /id is readOnly, but was sent");
}

constexpr const char* secured = R"(security: [{token: []}, {basic: []}, {key: [], session: []}]
paths: {/a: {get: {}}}
components:
  securitySchemes:
    token: {type: oauth2}
    basic: {type: http, scheme: basic}
    key: {type: apiKey, in: query, name: key}
    session: {type: apiKey, in: cookie, name: sid})";

TEST(Credentials, AnyWellFormedOneIsTakenButTheWrongOne) {
    ServedSpec mock(secured);
    const auto status_with = [&](const std::string& value) {
        return mock.call("GET /a", "", {{"Authorization", value}}).status;
    };
    EXPECT_EQ(status_with("bearer abc"), 200);
    EXPECT_EQ(status_with("Basic dTpw"), 200);
    for (const char* value : {"abc", "Bearer", "Basic ?", "Bearer specgate-wrong-credential"}) {
        EXPECT_EQ(status_with(value), 401) << value;
    }
    EXPECT_EQ(mock.call("GET /a?key=1", "", {{"Cookie", "a=b; sid=2"}}).status, 200);
    EXPECT_THAT(mock.call("GET /a?key=1").header("WWW-Authenticate"), HasSubstr("Bearer"));
}

TEST(Credentials, GetA403WhereThatIsAllThatTheSpecDescribes) {
    const std::string spec =
        replace_all(secured, "get: {}", "get: {responses: {200: {}, 403: {}}}");
    EXPECT_EQ(ServedSpec(spec).call("GET /a").status, 403);
}

TEST(Journal, ListsTheLatestRequestsWithoutCredentials) {
    ServedSpec mock(secured);
    mock.call("GET /a?key=hush&n=1", "",
              {{"Authorization", "Bearer hush"}, {"Cookie", "sid=hush"}});
    mock.call("GET /b");
    const Got listed = mock.call("GET /__specgate/requests");
    EXPECT_THAT(listed.body, testing::Not(HasSubstr("hush")));
    EXPECT_EQ(listed.json()["requests"][0]["target"], "/a?key=REDACTED&n=1");
    EXPECT_EQ(listed.json()["requests"][1]["violations"][0]["rule"], "path");
    EXPECT_EQ(mock.call("GET /__specgate/reset").status, 405);
    EXPECT_EQ(mock.call("POST /__specgate/reset").status, 204);
    EXPECT_EQ(mock.call("GET /__specgate/requests").json()["requests"].size(), 0);
}

std::vector<int> statuses_of(ServedSpec& mock, const std::string& line, size_t count) {
    std::vector<int> statuses(count);
    std::ranges::generate(statuses, [&] { return mock.call(line).status; });
    return statuses;
}

TEST(FaultInjector, FailFirstCallsInTurnAndAgainAfterAReset) {
    ServedSpec mock("paths: {/a: {get: {operationId: getA}}, /b: {get: {}}}",
                    {.failures = {"500", "getA=503:2"}});
    EXPECT_EQ(statuses_of(mock, "GET /a", 4), std::vector({500, 503, 503, 200}));
    EXPECT_EQ(statuses_of(mock, "GET /b", 2), std::vector({500, 200}));
    mock.call("POST /__specgate/fail", "get /b=429:always");
    EXPECT_EQ(statuses_of(mock, "GET /b", 2), std::vector({429, 429}));
    EXPECT_EQ(mock.call("POST /__specgate/fail", "200").status, 400);
    mock.call("POST /__specgate/reset");
    EXPECT_EQ(statuses_of(mock, "GET /b", 2), std::vector({500, 200}));
}

TEST(FaultInjector, AShareOfFailuresIsTheSameForASeed) {
    const auto run = [](const char* seed) {
        ServedSpec mock("paths: {/a: {get: {}}}", {.seed = seed, .failures = {"500:50%"}});
        return statuses_of(mock, "GET /a", 40);
    };
    EXPECT_EQ(run("1"), run("1"));
    EXPECT_NE(run("1"), run("2"));
}

TEST(Flaws, CostOnlyTheKeywordOrThePartThatHasThem) {
    ServedSpec mock(R"(paths:
  /broken: {get: 5, post: {responses: {201: {$ref: '#/gone'}}}}
  /a:
    get:
      parameters:
        - {$ref: '#/gone'}
        - {name: n, in: query, schema: {type: integer, minimum: low, maximum: 5}})");
    EXPECT_EQ(mock.call("GET /a?n=-1").status, 200);
    EXPECT_EQ(mock.call("GET /a?n=6").status, 400);
    EXPECT_EQ(mock.call("POST /broken").status, 201);
    EXPECT_EQ(mock.call("GET /broken").status, 405);
}

}  // namespace
}  // namespace specgate::mocks
