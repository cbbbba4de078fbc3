#include <algorithm>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "contracts/cases/suite.h"
#include "contracts/http/parameters.h"
#include "support/text.h"
#include "tests/written_spec.h"

namespace specgate {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string with_id = "parameters: [{name: id, in: path, schema: {type: integer}}], ";

// The examples, "required inputs" and "all inputs", whose names and requests are released.
std::vector<Case> whole_cases(const Api& api) {
    std::vector<Case> cases = ContractSuite(api, {}).cases_of(api.operations.at(0));
    std::erase_if(cases, [](const Case& made) {
        return !made.name.starts_with("example") && !made.name.ends_with(" inputs");
    });
    return cases;
}

// Each case as "name: target body", or as "name: obstacle".
std::vector<std::string> cases_of(const std::string& keys) {
    const Api api = api_with(keys);
    std::vector<std::string> lines;
    for (const Case& made : whole_cases(api)) {
        const std::string body =
            made.request && made.request->body ? " " + *made.request->body : "";
        lines.push_back(made.name + ": " +
                        (made.request ? made.request->target + body : describe_obstacle(made)));
    }
    return lines;
}

TEST(Cases, ComeFromExamplesThenRequiredThenAllInputs) {
    EXPECT_THAT(cases_of(R"(
      parameters: [{name: id, in: path, example: a/b}, {name: n, in: query, schema: {type: integer}, examples: {big: {value: 9}}}],
      requestBody: {required: true, content: {application/json: {
        schema: {required: [a], properties: {a: {type: integer}, b: {type: string}}},
        examples: {big: {value: {a: 8}}}}}})"),
                ElementsAre(R"(example: /things/a%2Fb {"a":8})",
                            R"(example big: /things/a%2Fb?n=9 {"a":8})",
                            R"(required inputs: /things/a%2Fb {"a":1})",
                            R"(all inputs: /things/a%2Fb?n=9 {"a":1,"b":"sample2"})"));
}

TEST(Cases, TheSameRequestIsNotSentTwice) {
    EXPECT_THAT(cases_of(with_id), ElementsAre("required inputs: /things/1"));
    EXPECT_THAT(cases_of("parameters: [{name: id, in: path, schema: {type: string, example: 7}}]"),
                ElementsAre("example: /things/7"));
}

TEST(Cases, AnUnknownIdIsTriedWhereverTheMaximumLeavesRoom) {
    const auto tries_one = [](const std::string& maximum) {
        const Api api = api_from(
            "openapi: 3.1.0\npaths:\n  /things/{id}:\n    get: {responses: {200: {}, 404: {}}, "
            "parameters: [{name: id, in: path, schema: {type: integer, maximum: " +
            maximum + "}}]}\n");
        const std::vector<Case> cases = ContractSuite(api, {}).cases_of(api.operations.at(0));
        return std::ranges::count(cases, "unknown id", &Case::name) == 1;
    };
    for (const char* maximum : {"99999", "9223372036854775807", "18446744073709551615", "1e300"}) {
        EXPECT_TRUE(tries_one(maximum)) << maximum;
    }
    EXPECT_FALSE(tries_one("100"));
}

TEST(Cases, AnOptionalBodyIsSentOnlyWithAllInputs) {
    EXPECT_THAT(cases_of(with_id + "requestBody: {content: {text/plain: {schema: {const: hi}}}}"),
                ElementsAre("required inputs: /things/1", "all inputs: /things/1 hi"));
}

TEST(Cases, AJsonBodyWithoutASchemaIsAnEmptyObject) {
    EXPECT_THAT(
        cases_of(with_id + "requestBody: {required: true, content: {application/json: {}}}"),
        ElementsAre("required inputs: /things/1 {}"));
}

TEST(Cases, OnlyWhatTheSpecShowsAsASuccessCountsAsItsOwnExample) {
    const Api api = api_with(R"(
      parameters: [{name: id, in: path, examples: {fine: {value: 1}, sold out: {value: 2}}},
                   {name: n, in: query, examples: {other: {value: 3}}},
                   {name: m, in: query, examples: {other: {value: 4}, fine: {value: 5}}}],
      responses: {422: {content: {text/plain: {examples: {sold out: {value: Sorry}}}}}})");
    std::map<std::string, Expectation> expected;
    for (const Case& made : whole_cases(api)) {
        expected[made.name] = made.expectation;
    }
    EXPECT_EQ(expected.at("example fine").origin, Origin::examples);
    EXPECT_EQ(expected.at("example sold out").aim, Aim::error);
    EXPECT_EQ(expected.at("all inputs").origin, Origin::invented);
}

TEST(Cases, AnExampleLosesItsReadOnlyProperties) {
    EXPECT_EQ(
        cases_of(
            with_id +
            R"(requestBody: {content: {application/json: {example: [{id: 1, n: 1}, {id: 2, n: 2}],
                 schema: {items: {properties: {id: {readOnly: true}}}}}}})")[0],
        R"(example: /things/1 [{"n":1},{"n":2}])");
}

TEST(Cases, AnExampleThatContradictsItsSchemaIsNotSent) {
    EXPECT_THAT(
        cases_of("parameters: [{name: id, in: path, schema: {type: integer}, example: seven}]"),
        ElementsAre(HasSubstr("example: api.yaml:4: the example contradicts its schema"),
                    "required inputs: /things/1"));
}

TEST(Cases, AnExampleCannotAddAHeader) {
    EXPECT_THAT(cases_of(R"(parameters: [{name: X-A, in: header, example: "a\r\nX-B: b"}])")[0],
                HasSubstr("would not be one line"));
}

TEST(Cases, FormsAndMultipartBodiesAreEncoded) {
    const auto body_as = [](const std::string& media_type) {
        return cases_of(with_id + "requestBody: {required: true, content: {" + media_type +
                        ": {schema: {required: [f, t], properties: {f: {format: binary}, t: "
                        "{const: [a&b, c]}}}}}}")[0];
    };
    EXPECT_EQ(body_as("application/x-www-form-urlencoded"),
              "required inputs: /things/1 f=sample1&t=a%26b&t=c");
    EXPECT_THAT(
        body_as("multipart/form-data"),
        HasSubstr(
            "name=\"f\"; filename=\"sample.txt\"\r\nContent-Type: "
            "application/octet-stream\r\n\r\nsample1\r\n"
            "--specgate-boundary\r\nContent-Disposition: form-data; name=\"t\"\r\n\r\na&b\r\n"));
    EXPECT_THAT(body_as("application/xml"), HasSubstr("<f>sample1</f><t>a&#38;b</t><t>c</t>"));
    EXPECT_THAT(body_as("text/csv"), HasSubstr("cannot be generated"));
}

TEST(Parameters, EachStyleIsWrittenAsOpenApiDefinesIt) {
    const Json list = {"a b", "c"};
    const Json object = {{"x", 1}, {"y", 2}};
    const auto in_query = [](const Json& value, const Encoding& encoding) {
        return join(encode_as_pairs("p", value, encoding), "&");
    };
    EXPECT_EQ(in_query(list, {Style::form, true}), "p=a%20b&p=c");
    EXPECT_EQ(in_query(list, {Style::form, false}), "p=a%20b,c");
    EXPECT_EQ(in_query(list, {Style::pipe_delimited, false}), "p=a%20b%7Cc");
    EXPECT_EQ(in_query(object, {Style::form, true}), "x=1&y=2");
    EXPECT_EQ(in_query(object, {Style::form, false}), "p=x,1,y,2");
    EXPECT_EQ(in_query(object, {Style::deep_object, true}), "p%5Bx%5D=1&p%5By%5D=2");
    EXPECT_EQ(in_query({{"x", 1}}, {.media_type = "application/json"}), "p=%7B%22x%22%3A1%7D");
    EXPECT_EQ(encode_in_path("p", object, {Style::simple, true}), "x=1,y=2");
    EXPECT_EQ(encode_in_path("p", list, {Style::label, true}), ".a%20b.c");
    EXPECT_EQ(encode_in_path("p", list, {Style::matrix, true}), ";p=a%20b;p=c");
    EXPECT_EQ(encode_in_path("p", object, {Style::matrix, false}), ";p=x,1,y,2");
    EXPECT_EQ(encode_in_path("p", 7.0, {Style::simple, false}), "7");
    EXPECT_EQ(encode_in_header(list, {Style::simple, false}), "a b,c");
}

}  // namespace
}  // namespace specgate
