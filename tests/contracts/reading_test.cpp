// Requests read back from their bytes.
#include <random>

#include <gmock/gmock.h>

#include "contracts/checks/check_request.h"
#include "contracts/http/parameters.h"
#include "contracts/http/read_path.h"
#include "specs/model/header_parts.h"
#include "support/text.h"
#include "tests/written_spec.h"

namespace specgate {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Optional;

std::vector<std::string> messages_of(const RequestCheck& check) {
    std::vector<std::string> messages;
    std::ranges::transform(check.flaws, std::back_inserter(messages), &Flaw::message);
    return messages;
}

// What POST /things/{id} makes of a request, given one parameter in YAML.
Json read_parameter(const std::string& parameter, const HttpRequest& request) {
    const Api api = api_with("parameters: [" + parameter + "]");
    const RequestCheck check = check_request(api.operations[0], request);
    for (const auto& [own, value] : check.inputs.parameters) {
        if (own->name == "p" && check.flaws.empty()) {
            return value;
        }
    }
    return join(messages_of(check), "; ");
}

Json read_query(const std::string& keys, const std::string& query) {
    return read_parameter("{name: p, in: query, " + keys + "}", {"POST", "/things/1?" + query});
}

Json read_body(const std::string& content, const std::string& type, const std::string& bytes) {
    const Api api = api_with("requestBody: {required: true, content: {" + content + "}}");
    const RequestCheck check =
        check_request(api.operations[0], {"POST", "/things/1", {{"Content-Type", type}}, bytes});
    return check.flaws.empty() ? check.inputs.body : Json(join(messages_of(check), "; "));
}

struct Form {
    std::string location;
    std::string style;
    std::string alphabet;  // What the style can carry in a text.
};

class ValueMaker {
public:
    explicit ValueMaker(const std::string& alphabet) : letters_(split(alphabet, '\n')) {}

    // A value, and its schema.
    std::pair<Json, Json> make(int shape) {
        const int kind = below(4);
        const Json scalar{{"type", std::array{"string", "integer", "boolean", "number"}.at(kind)}};
        if (shape == 0) {
            return {make_scalar(kind), scalar};
        }
        if (shape == 1) {
            Json list = Json::array();
            std::generate_n(std::back_inserter(list), 1 + below(3),
                            [&] { return make_scalar(kind); });
            return {list, {{"type", "array"}, {"items", scalar}}};
        }
        return {{{"a", make_scalar(kind)}, {"b", make_scalar(0)}},
                {{"type", "object"}, {"properties", {{"a", scalar}, {"b", {{"type", "string"}}}}}}};
    }

private:
    Json make_scalar(int kind) {
        std::string text;
        for (int count = 1 + below(4); count > 0; --count) {
            text += letters_[below(letters_.size())];
        }
        const bool has_dot = std::ranges::count(letters_, ".") > 0;
        const std::array<Json, 4> values{text, below(2000) - 1000, below(2) == 0,
                                         has_dot ? Json(below(100) + 0.25) : Json(7)};
        return values.at(kind);
    }

    int below(size_t limit) { return static_cast<int>(random_() % limit); }

    std::vector<std::string> letters_;
    std::mt19937 random_{11};
};

HttpRequest carrying(const Parameter& parameter, const Json& value) {
    const std::vector<std::string> pairs = encode_as_pairs("p", value, parameter.encoding);
    switch (parameter.location) {
        case Location::path: return {"GET", "/" + encode_in_path("p", value, parameter.encoding)};
        case Location::query: return {"GET", "/?" + join(pairs, "&")};
        case Location::cookie: return {"GET", "/", {{"Cookie", join(pairs, "; ")}}};
        default: return {"GET", "/", {{"P", encode_in_header(value, parameter.encoding)}}};
    }
}

TEST(Reading, GivesBackWhatWasEncodedInEveryStyle) {
    const std::string plain = "a\n7\ntrue\né\n%\n+\n&\n/\n;\n[\n\"";
    const std::string any = plain + "\n,\n=\n.\n \n|";
    for (const Form& form : std::vector<Form>{{"path", "simple", any},
                                              {"path", "label", plain + "\n,\n=\n "},
                                              {"path", "matrix", any},
                                              {"query", "form", any},
                                              {"query", "spaceDelimited", plain + "\n,\n.\n|"},
                                              {"query", "pipeDelimited", plain + "\n,\n.\n "},
                                              {"query", "deepObject", any},
                                              {"cookie", "form", any},
                                              {"header", "simple", plain + "\n."}}) {
        ValueMaker maker(form.alphabet);
        for (int round = 0; round < 120; ++round) {
            const auto [value, schema] = maker.make(round % 3);
            const Json written{{"name", "p"},
                               {"in", form.location},
                               {"style", form.style},
                               {"explode", round % 2 == 0},
                               {"schema", schema}};
            const std::string path = form.location == "path" ? "'/{p}'" : "/";
            const Api api = api_from("openapi: 3.1.0\npaths: {" + path + ": {get: {parameters: [" +
                                     written.dump() + "]}}}");
            const Parameter& parameter = api.operations[0].parameters[0];
            const HttpRequest request = carrying(parameter, value);
            RequestCheck check = check_request(api.operations[0], request);
            ASSERT_EQ(check.inputs.parameters[&parameter].dump(), value.dump())
                << written << request.target;
            ASSERT_THAT(messages_of(check), IsEmpty());
        }
    }
}

// The table of style examples in the OpenAPI specification.
TEST(Reading, KnowsTheSpecificationsOwnSpellings) {
    const std::string rgb =
        "schema: {type: object, properties: {R: {type: integer}, G: {type: integer}}}";
    const Json colour{{"R", 100}, {"G", 200}};
    EXPECT_EQ(read_query(rgb, "R=100&G=200"), colour);
    EXPECT_EQ(read_query("explode: false, " + rgb, "p=R,100,G,200"), colour);
    EXPECT_EQ(read_query("style: spaceDelimited, " + rgb, "p=R%20100%20G%20200"), colour);
    EXPECT_EQ(read_query("style: pipeDelimited, " + rgb, "p=R%7C100%7CG%7C200"), colour);
    EXPECT_EQ(read_query("style: deepObject, " + rgb, "p%5BR%5D=100&p%5BG%5D=200"), colour);
}

TEST(Reading, TakesWhatClientsSendForLists) {
    const std::string list = "schema: {type: array, items: {type: integer}}";
    EXPECT_EQ(read_query("explode: false, " + list, "p=1%2C2"), Json({1, 2}));
    EXPECT_EQ(read_query("explode: false, " + list, "p="), Json::array());
    EXPECT_EQ(read_query(list, "p=1,2"), "query p /0 is \"1,2\", expected an integer");
    EXPECT_EQ(read_parameter("{name: p, in: header, " + list + "}",
                             {"POST", "/things/1", {{"p", "1, 2"}, {"P", "3"}}}),
              Json({1, 2, 3}));
}

TEST(Reading, GivesTextTheTypeThatItsSchemaAsksFor) {
    EXPECT_EQ(read_query("schema: {type: string}", "p=007"), "007");
    EXPECT_EQ(read_query("schema: {enum: [5, x]}", "p=5"), 5);
    EXPECT_EQ(read_query("schema: {type: [integer, 'null']}", "p="), nullptr);
    EXPECT_EQ(read_query("schema: {type: integer}", "p="), "query p is \"\", expected an integer");
    EXPECT_EQ(read_query("schema: {type: integer}", "p=1&p=2"),
              "query p is a list, expected an integer");
    EXPECT_EQ(read_query("required: true, schema: {}", "q=1"), "query p is missing");
    EXPECT_EQ(read_query("content: {application/json: {schema: {type: object}}}", "p=%7B%7D"),
              Json::object());
    EXPECT_EQ(read_query("content: {application/json: {schema: {type: string}}}", "p=%7B"), "{");
}

TEST(Reading, KeepsIntegersBeyondADoublesPrecision) {
    const std::string schema = "schema: {type: integer, format: int64}";
    EXPECT_EQ(read_query(schema, "p=-9223372036854775808"), INT64_MIN);
    EXPECT_TRUE(read_query(schema, "p=-9223372036854775809").is_string());
    EXPECT_TRUE(read_query(schema, "p=9223372036854775808").is_string());
}

TEST(Reading, ChecksFormsAndTheirFields) {
    const std::string fields =
        ": {schema: {properties: {n: {type: integer}, tags: {type: array}, "
        "file: {type: string, format: binary}, meta: {type: object, required: [k]}}}}";
    const std::string form = "application/x-www-form-urlencoded";
    EXPECT_EQ(read_body(form + fields, form, "n=5&tags=a+b"), Json({{"n", 5}, {"tags", {"a b"}}}));
    EXPECT_EQ(read_body(form + fields, form, "meta=%7B%22k%22%3A1%7D"),
              Json({{"meta", {{"k", 1}}}}));

    const std::string type = "multipart/form-data; boundary=\"a;b\"";
    const auto part = [](const std::string& name, const std::string& bytes) {
        return "--a;b\r\nContent-Disposition: form-data; filename=\"x; name=n\"; name=\"" + name +
               "\"\r\n\r\n" + bytes + "\r\n";
    };
    EXPECT_EQ(read_body("multipart/form-data" + fields, type,
                        part("file", "5") + part("meta", "{\"k\":1}") + "--a;b--"),
              Json({{"file", "5"}, {"meta", {{"k", 1}}}}));
    EXPECT_EQ(read_body("multipart/form-data" + fields, type, part("n", "5")),
              "body is not well-formed multipart/form-data");
}

TEST(Reading, GathersTheFieldsThatAFormsSchemaDoesNotName) {
    const std::string form = "application/x-www-form-urlencoded";
    EXPECT_EQ(read_body(form + ": {schema: {type: object}}", form, "a=x&b=y&a=z"),
              Json::parse(R"({"a": ["x", "z"], "b": "y"})"));
}

TEST(Reading, TellsAMissingBodyFromAWrongTypeAndFromBadSyntax) {
    const std::string json = "application/json: {schema: {type: object}}";
    EXPECT_EQ(read_body(json, "application/json", ""), "body is missing");
    EXPECT_EQ(read_body(json, "application/json", "{"), "body is not well-formed application/json");
    EXPECT_EQ(read_body(json, "text/plain", "{}"),
              "body has Content-Type text/plain, expected application/json");
    EXPECT_EQ(read_body(json, "Application/JSON; charset=utf-8", "\xEF\xBB\xBF{}"), Json::object());
}

TEST(Reading, ChecksEachLineOfASequence) {
    const std::string lines = "application/jsonl: {itemSchema: {type: integer}}";
    EXPECT_EQ(read_body(lines, "application/jsonl", "1\n2\n"), Json({1, 2}));
    EXPECT_EQ(read_body(lines, "application/jsonl", "1\ntrue\n"),
              "body /1 is true, expected an integer");
}

TEST(Paths, MatchMixedSegmentsButNeverSpanASlash) {
    EXPECT_THAT(match_path("/f/{name}.{ext}", "/f/a.tar.gz"),
                Optional(PathValues{{"name", "a.tar"}, {"ext", "gz"}}));
    EXPECT_THAT(match_path("/é/{id}:run", "/%C3%A9/a%2Fb%3Arun"),
                Optional(PathValues{{"id", "a%2Fb"}}));
    for (const char* path : {"/f/a", "/f/.gz", "/f/a.", "/f/a/b.gz", "/f/a.gz/"}) {
        EXPECT_EQ(match_path("/f/{name}.{ext}", path), std::nullopt) << path;
    }
}

TEST(Headers, KeepSeparatorsInQuotes) {
    EXPECT_THAT(attributes_of(R"(Code = 404, example="a, \"b\""; x)", ",;"),
                ElementsAre(Attribute{"code", "404"}, Attribute{"example", "a, \"b\""},
                            Attribute{"x", ""}));
}

}  // namespace
}  // namespace specgate
