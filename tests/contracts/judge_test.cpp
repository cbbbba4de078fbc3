#include "contracts/checks/judge.h"

#include <gmock/gmock.h>

#include "tests/written_spec.h"

namespace specgate {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const Header json{"Content-Type", "application/json; charset=utf-8"};

Judgement judged(const std::string& keys, const HttpResponse& response,
                 Origin origin = Origin::invented) {
    return judge(api_with(keys).operations.at(0), {.origin = origin}, response, no_control);
}

std::vector<std::string> ids(const std::string& keys, const HttpResponse& response,
                             Origin origin = Origin::invented) {
    std::vector<std::string> found;
    for (const Violation& violation : judged(keys, response, origin).violations) {
        found.push_back(text_of(violation.id));
    }
    return found;
}

const std::string object_body =
    "responses: {200: {content: {application/json: {schema: {type: object, required: [a]}}}}}";

TEST(Judge, AStatusMustBeDocumentedExactlyByRangeOrByDefault) {
    EXPECT_THAT(ids("responses: {200: {}}", {202}), ElementsAre("undocumented-status 202"));
    EXPECT_THAT(ids("responses: {2xx: {}}", {202}), IsEmpty());
    EXPECT_THAT(ids("responses: {default: {}}", {202}), IsEmpty());
}

TEST(Judge, TheBodyOfAnUndocumentedSuccessIsHeldToTheDocumentedOne) {
    EXPECT_THAT(ids(object_body, {201, {json}, "{}"}),
                ElementsAre("undocumented-status 201", "body-required 201 /a"));
    EXPECT_THAT(ids(object_body, {201, {json}, R"({"a": 1})"}),
                ElementsAre("undocumented-status 201"));
    EXPECT_THAT(ids(object_body, {202, {json}, "{}"}), ElementsAre("undocumented-status 202"));
    EXPECT_THAT(ids(object_body, {204}), ElementsAre("undocumented-status 204"));
}

TEST(Judge, SetCookieLinesAreNotJoined) {
    const auto cookies = [](const std::string& schema, const std::string& second) {
        return ids("responses: {200: {headers: {Set-Cookie: {schema: " + schema + "}}}}",
                   {200, {{"Set-Cookie", "a=1; Expires=Fri, 1 Jan 2100"}, {"Set-Cookie", second}}});
    };
    EXPECT_THAT(cookies("{pattern: '^[ab]=1[^b]*$'}", "b=1"), IsEmpty());
    EXPECT_THAT(cookies("{pattern: '^[ab]=1'}", "b=2"),
                ElementsAre("header-pattern 200 set-cookie"));
    EXPECT_THAT(cookies("{type: array, minItems: 2, maxItems: 2}", "b=2"), IsEmpty());
    EXPECT_THAT(cookies("{type: object, required: [a, b]}", "b=2"), IsEmpty());
}

TEST(Judge, ADocumentedServerErrorOrDenialIsStillAFailure) {
    EXPECT_THAT(ids("responses: {500: {}}", {500}), ElementsAre("server-error 500"));
    EXPECT_THAT(ids("responses: {200: {}}", {503}), ElementsAre("server-error 503"));
    EXPECT_THAT(ids("responses: {401: {}}", {401}), ElementsAre("refused 401"));
}

TEST(Judge, ADocumentedRefusalOfInventedValuesProvesNothing) {
    for (const int status : {302, 400, 404, 409, 422}) {
        const Judgement judgement = judged("responses: {200: {}, default: {}}", {status});
        EXPECT_THAT(judgement.violations, IsEmpty()) << status;
        EXPECT_NE(judgement.doubt, "") << status;
    }
}

TEST(Judge, TheSpecsOwnExampleMustNotBeCalledInvalid) {
    EXPECT_THAT(ids("responses: {400: {}}", {400}, Origin::examples), ElementsAre("refused 400"));
    EXPECT_THAT(ids("responses: {default: {}}", {404}, Origin::no_inputs),
                ElementsAre("refused 404"));
}

TEST(Judge, ARefusalsBodyIsCheckedToo) {
    EXPECT_THAT(ids("responses: {404: {content: {application/json: {schema: {required: [code]}}}}}",
                    {404, {json}, "{}"}),
                ElementsAre("body-required 404 /code"));
}

TEST(Judge, ABodyMustBePresentWellFormedAndValid) {
    EXPECT_THAT(ids(object_body, {200, {json}, R"({"a":1})"}), IsEmpty());
    EXPECT_THAT(ids(object_body, {200}), ElementsAre("body-missing 200"));
    EXPECT_THAT(ids(object_body, {200, {json}, ""}), ElementsAre("body-missing 200"));
    EXPECT_THAT(ids(object_body, {200, {json}, "{\"a\":\"\xFF\"}"}),
                ElementsAre("body-syntax 200"));
    EXPECT_THAT(
        ids(object_body, {200, {json}, std::string(100'000, '[') + std::string(100'000, ']')}),
        ElementsAre("body-syntax 200"));
}

TEST(Judge, AWrongMediaTypeDoesNotHideAWrongBody) {
    EXPECT_THAT(ids(object_body, {200, {{"content-type", "text/plain"}}, "{}"}),
                ElementsAre("media-type 200", "body-required 200 /a"));
}

TEST(Judge, TheMostSpecificMediaTypeApplies) {
    const std::string keys =
        "responses: {200: {content: {'*/*': {}, text/*: {schema: {maxLength: 1}}, text/csv: {}}}}";
    EXPECT_THAT(ids(keys, {200, {{"Content-Type", "TEXT/CSV"}}, "a b"}), IsEmpty());
    EXPECT_THAT(ids(keys, {200, {{"Content-Type", "text/plain"}}, "a b"}),
                ElementsAre("body-maxLength 200"));
}

TEST(Judge, ASpecThatAllowsAnyMediaTypeStillHasItsBodyChecked) {
    const std::string keys =
        "responses: {200: {content: {'*/*': {schema: {type: object, required: [a]}}}}}";
    EXPECT_THAT(ids(keys, {200, {{"Content-Type", "text/plain"}}, "{}"}),
                ElementsAre("body-required 200 /a"));
    EXPECT_THAT(ids(keys, {200}), ElementsAre("body-missing 200"));
}

TEST(Judge, EachLineOfASequenceIsAnItem) {
    const std::string keys =
        "responses: {200: {content: {application/jsonl: {itemSchema: {required: [a]}}}}}";
    const Header lines{"Content-Type", "application/jsonl"};
    EXPECT_THAT(ids(keys, {200, {lines}, "{\"a\":1}\n"}), IsEmpty());
    EXPECT_THAT(ids(keys, {200, {lines}, "{\"a\":1}\n{}\n"}),
                ElementsAre("body-required 200 /*/a"));
    EXPECT_THAT(ids(keys, {200, {lines}, "{\"a\":1}\n{"}), ElementsAre("body-syntax 200"));
}

TEST(Judge, HeadersAreReadAsTheTypeThatTheirSchemaAsksFor) {
    const std::string keys = R"(responses: {200: {headers: {
        X-Count: {required: true, schema: {type: integer, maximum: 9}},
        X-Ids: {schema: {type: array, items: {type: integer}}},
        X-Name: {schema: {type: string}}}}})";
    EXPECT_THAT(
        ids(keys, {200, {{"x-count", "5"}, {"X-Ids", "1"}, {"X-Ids", "2"}, {"X-Name", "5"}}}),
        IsEmpty());
    EXPECT_THAT(ids(keys, {200}), ElementsAre("header-missing 200 x-count"));
    EXPECT_THAT(ids(keys, {200, {{"X-Count", "10"}}}), ElementsAre("header-maximum 200 x-count"));
    EXPECT_THAT(ids(keys, {200, {{"X-Count", "ten"}}}), ElementsAre("header-type 200 x-count"));
}

TEST(Judge, LatencyIsHeldToTheBudget) {
    const std::string keys = "x-max-latency-ms: 200, responses: {200: {}}";
    EXPECT_THAT(ids(keys, {.status = 200, .milliseconds = 200}), IsEmpty());
    EXPECT_THAT(ids(keys, {.status = 200, .milliseconds = 200.5}), ElementsAre("latency 200"));
}

}  // namespace
}  // namespace specgate
