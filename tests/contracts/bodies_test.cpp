#include <gmock/gmock.h>

#include "contracts/checks/check_request.h"
#include "contracts/checks/judge.h"
#include "contracts/http/read_sequence.h"
#include "support/text.h"
#include "tests/written_spec.h"

namespace specgate {
namespace {

const std::string counted = "{type: object, required: [n], properties: {n: {type: integer}}}";
const std::string versions =
    "'application/json; version=1': {schema: {required: [a]}}, "
    "'application/json;Version=\"2\"': {schema: {required: [b]}}";

// The ids of the violations; or "doubt" if the answer proves nothing.
std::string verdict(const std::string& contents, const HttpResponse& response,
                    const std::string& wanted = "") {
    const Api api = api_with("responses: {200: {content: {" + contents + "}}}");
    const Judgement judgement =
        judge(api.operations[0], {.media_type = wanted}, response, no_control);
    std::vector<std::string> ids;
    for (const Violation& violation : judgement.violations) {
        ids.push_back(replace_all(text_of(violation.id), " 200", ""));
    }
    return ids.empty() && !judgement.doubt.empty() ? "doubt" : join(ids, ", ");
}

HttpResponse labelled(const std::string& type, const std::string& body) {
    return {200, {{"Content-Type", type}}, body};
}

std::string verdict_on(const std::string& type, const std::string& keys, const std::string& body) {
    return verdict("'" + split(type, ';')[0] + "': {" + keys + "}", labelled(type, body));
}

TEST(MediaTypes, ParametersMatchInAnyCaseOrderAndQuoting) {
    const std::string type = "Application/JSON; charset=UTF-8; version=2";
    EXPECT_EQ(verdict(versions, labelled(type, R"({"b":1})")), "");
    EXPECT_EQ(verdict(versions, labelled(type, R"({"a":1})")), "body-required /b");
}

TEST(MediaTypes, AParameterWithAnotherValueIsAnotherType) {
    EXPECT_EQ(verdict(versions, labelled("application/json; version=3", R"({"a":1})")),
              "media-type");
    EXPECT_EQ(verdict("'text/csv; charset=utf-8': {}", labelled("text/csv; charset=utf-16", "")),
              "media-type");
    EXPECT_EQ(verdict("'text/csv; charset=utf-8': {}", labelled("text/csv; charset=UTF8", "")), "");
}

TEST(MediaTypes, ALabelWithoutTheParameterMayStandForEitherVersion) {
    const std::string second = "application/json;Version=\"2\"";
    EXPECT_EQ(verdict(versions, labelled("application/json", R"({"b":1})")), "");
    EXPECT_EQ(verdict(versions, labelled("application/json", R"({"b":1})"), second), "");
    EXPECT_EQ(verdict(versions, labelled("application/json", R"({"a":1})"), second), "doubt");
    EXPECT_EQ(verdict(versions, labelled("application/json", "{}"), second), "body-required /b");
}

TEST(MediaTypes, ARequestIsHeldToTheVersionThatItNames) {
    const Api api = api_with("requestBody: {content: {" + versions + "}}");
    const auto flaws = [&](const char* type) {
        return check_request(api.operations[0],
                             {"POST", "/things/1", {{"Content-Type", type}}, R"({"b":1})"})
            .flaws.size();
    };
    EXPECT_EQ(flaws("application/json; charset=utf-8; version=2"), 0);
    EXPECT_EQ(flaws("application/json"), 0);
    EXPECT_EQ(flaws("application/json; charset=utf-8; version=1"), 1);
}

TEST(Bodies, EveryTypeWithAStructureIsChecked) {
    for (const auto& [type, form] : std::vector<std::pair<std::string, std::string>>{
             {"application/yaml", "n: @\n"},
             {"application/x-www-form-urlencoded", "n=@"},
             {"multipart/form-data; boundary=b",
              "--b\r\nContent-Disposition: form-data; name=n\r\n\r\n@\r\n--b--"},
             {"text/plain", "{\"n\": @}"},
             {"text/csv", "m,n\r\n\"a,\"\"\n\",@\r\n"},
             {"application/x-ndjson", "{\"n\": 1}\n{\"n\": @}\n"},
             {"text/event-stream", "data: {\"n\": @}\n\ndata: [DONE]\n\n"}}) {
        EXPECT_EQ(verdict_on(type, "schema: " + counted, replace_all(form, "@", "1")), "") << type;
        EXPECT_THAT(verdict_on(type, "schema: " + counted, replace_all(form, "@", "true")),
                    ::testing::MatchesRegex("body-type (/\\*)?/n"))
            << type;
    }
}

TEST(Bodies, OneThatCannotBeCheckedDoesNotPassUnlessItIsOpaque) {
    EXPECT_EQ(verdict_on("application/x-protobuf", "schema: " + counted, "\x08\x01"), "doubt");
    EXPECT_EQ(verdict_on("application/pdf", "schema: {type: object}", "%PDF"), "");
    EXPECT_EQ(verdict_on("application/pdf", "schema: {type: string}", "%PDF"), "");
    EXPECT_EQ(verdict_on("text/event-stream", "schema: {type: string}", "data: a\n\n"), "");
}

TEST(Events, EachIsHeldToTheItemSchemaAndItsDataToTheContentSchema) {
    const std::string keys =
        "itemSchema: {required: [event], properties: {event: {enum: [tick]}, "
        "retry: {type: integer}, data: {type: string, "
        "contentMediaType: application/json, contentSchema: " +
        counted + "}}}";
    const auto events = [&](const char* body) {
        return verdict_on("text/event-stream", keys, body);
    };
    EXPECT_EQ(
        events(
            ": hi\r\n\r\nevent:tick\r\nretry: 5\r\ndata: {\"n\":\r\ndata: 1}\r\n\r\nid: 7\r\n\r\n"),
        "");
    EXPECT_EQ(events("event: tock\ndata: {\"n\":1}\n\n"), "body-enum /*/event");
    EXPECT_EQ(events("event: tick\ndata: {\"n\":\"one\"}\n\n"), "body-type /*/data/n");
    EXPECT_EQ(events("event: tick\ndata: oops\n\n"), "body-contentEncoding /*/data");
    EXPECT_EQ(events("Fatal error in line 12\n"), "body-syntax");
}

TEST(Events, ThePartsOfAMultipartStreamAreItems) {
    EXPECT_EQ(verdict_on("multipart/mixed; boundary=b", "itemSchema: " + counted,
                         "--b\r\n\r\n{\"n\":1}\r\n--b\r\n\r\n{}\r\n--b"),
              "body-required /*/n");
}

TEST(Events, AStreamThatWasLeftBeforeItsFirstProvesNothing) {
    HttpResponse response = labelled("text/event-stream", ": hi\n\n");
    response.is_cut_off = true;
    EXPECT_EQ(verdict("text/event-stream: {itemSchema: {required: [data]}}", response), "doubt");
}

TEST(Events, AnItemThatWasCutShortIsLeftOut) {
    EXPECT_EQ(length_of_whole_items("data: 1\r\n\r\ndata: {\r\n", "text/event-stream"), 10);
    EXPECT_EQ(length_of_whole_items("1\n{", "application/jsonl"), 2);
    EXPECT_EQ(length_of_whole_items("\x1E"
                                    "1\n\x1E{\n",
                                    "application/json-seq"),
              3);
}

}  // namespace
}  // namespace specgate
