#include <random>

#include <gmock/gmock.h>

#include "contracts/checks/check_response.h"
#include "contracts/messages/read_body.h"
#include "contracts/xml/reader.h"
#include "contracts/xml/writer.h"
#include "specs/samples/sample.h"
#include "support/text.h"
#include "tests/written_spec.h"

namespace specgate {
namespace {

using ::testing::IsEmpty;

constexpr const char* order = R"({
    type: object, xml: {name: order}, required: [id, lines],
    properties: {
      id: {type: integer, xml: {attribute: true}},
      paid: {type: boolean},
      total: {type: number, minimum: 0},
      code: {type: string, maxLength: 3, xml: {name: Code}},
      due: {type: [integer, "null"]},
      sku: {type: string, xml: {prefix: s, namespace: "urn:stock"}},
      lines: {type: array, items: {type: integer, xml: {name: line}}},
      tags: {type: array, xml: {wrapped: true}, items: {type: string, xml: {name: tag}}}}})";

// The ids of the violations, joined.
std::string faults(const std::string& schema, const std::string& body,
                   const std::string& type = "application/xml") {
    const Api api =
        api_from("openapi: 3.2.0\npaths: {/a: {get: {responses: {200: {content: {'" +
                 split(type, ';')[0] + "': {schema: {$ref: '#/components/schemas/Root'}}}}}}}}\n" +
                 "components: {schemas: {Root: " + schema + "}}");
    const ResponseCheck check =
        check_response(api.operations[0], {200, {{"Content-Type", type}}, body});
    std::vector<std::string> ids;
    for (const Violation& violation : check.violations) {
        ids.push_back(replace_all(text_of(violation.id), " 200", ""));
    }
    return join(ids, ", ") + check.unchecked;
}

TEST(Xml, SoundDocumentsPassHoweverTheyAreWritten) {
    for (const char* body : {
             "<order id='1'/>",
             "<?xml version='1.0'?>\n<!-- c -->\n<order id='007'>\n <line> 5 </line>\n</order>\n",
             "<order id='1'><paid>1</paid><total>+.5</total><Code>007</Code></order>",
             "<order id='1'><line>1</line><paid>false</paid><line>2</line><tags/></order>",
             "<order id='1'><tags><tag>1</tag></tags><Code><![CDATA[<&>]]></Code></order>",
             "<order id='1'><Code>&lt;&#233;&amp;</Code><extra><a/></extra></order>",
             ("<order id='1' xmlns:i='http://www.w3.org/2001/XMLSchema-instance'>"
              "<due i:nil='true'/></order>"),
             "<o:order id='1' xmlns:o='urn:o' xmlns:x='urn:stock'><x:sku>A</x:sku></o:order>",
             "<order id='1'><sku xmlns='urn:stock'>A</sku><due/></order>",
             "<!DOCTYPE order SYSTEM 'order.dtd'><order id='1'/>",
         }) {
        EXPECT_EQ(faults(order, body), "") << body;
    }
}

TEST(Xml, EachFaultHasItsPlace) {
    for (const auto& [body, id] : std::vector<std::pair<std::string, std::string>>{
             {"<order/>", "body-required /id"},
             {"<order id='x'/>", "body-type /id"},
             {"<order><id>1</id></order>", "body-xml /id, body-required /id"},
             {"<order id='1' paid='true'/>", "body-xml /paid"},
             {"<invoice id='1'/>", "body-xml"},
             {"<order>Fatal error</order>", "body-type"},
             {"<order id='1'><total>-1</total></order>", "body-minimum /total"},
             {"<order id='1'><total/></order>", "body-type /total"},
             {"<order id='1'><total>1</total><total>2</total></order>", "body-type /total"},
             {"<order id='1'><total><n>1</n></total></order>", "body-type /total"},
             {"<order id='1'><total x:nil='true'/></order>", "body-type /total"},
             {"<order id='1'><code>a</code></order>", "body-xml /code"},
             {"<order id='1'><line>one</line></order>", "body-type /lines/*"},
             {"<order id='1'><lines><line>1</line></lines></order>", "body-xml /lines"},
             {"<order id='1'><tags><label>a</label></tags></order>", "body-xml /tags/*"},
             {"<order id='1'><sku>A</sku></order>", "body-xml /sku"},
             {"", "body-missing"},
         }) {
        EXPECT_EQ(faults(order, body), id) << body;
    }
}

TEST(Xml, WhatIsNotWellFormedIsASyntaxError) {
    for (const std::string& body : std::vector<std::string>{
             "Fatal error", "<order id='1'>", "<order id='1'/><order id='2'/>",
             "Warning <order id='1'/>", "<order id='1' id='2'/>",
             "<order id='1'><Code>a&b</Code></order>", "<order id='1'><Code>\xE9</Code></order>",
             "<order id='1'><Code>&nbsp;</Code></order>",
             "<!DOCTYPE order [<!ENTITY a 'b'>]><order id='1'><Code>&a;</Code></order>",
             replace_all(std::string(50'000, 'x'), "x", "<a>") +
                 replace_all(std::string(50'000, 'x'), "x", "</a>")}) {
        EXPECT_EQ(faults(order, body, "application/atom+xml"), "body-syntax") << body.substr(0, 80);
    }
}

TEST(Xml, TextIsReadInItsEncoding) {
    const std::string schema = "{properties: {a: {const: é}}}";
    EXPECT_EQ(faults(schema, "<?xml version='1.0' encoding='ISO-8859-1'?><r><a>\xE9</a></r>"), "");
    EXPECT_EQ(faults(schema, "<r><a>\xE9</a></r>", "text/xml; charset=windows-1252"), "");
    std::string wide = "\xFF\xFE";
    for (const char letter : std::string("<r><a>\xE9</a></r>")) {
        wide += {letter, '\0'};
    }
    EXPECT_EQ(faults(schema, wide), "");
}

TEST(Xml, AnErrorPageIsNotAnObjectWithoutItsOptionalProperties) {
    EXPECT_EQ(faults("{properties: {a: {}}}", "<Dto><a/></Dto>"), "");
    EXPECT_EQ(faults("{properties: {a: {}}}", "<html><body>Oops</body></html>"), "body-xml");
}

TEST(Xml, NodeTypesPlaceTextAndInlineObjects) {
    const std::string price = R"({required: [amount], properties: {
        amount: {type: number, xml: {nodeType: text}},
        unit: {type: string, xml: {nodeType: attribute}},
        audit: {xml: {nodeType: none}, properties: {by: {type: integer}}}}})";
    EXPECT_EQ(faults(price, "<p unit='EUR'>5<by>1</by></p>"), "");
    EXPECT_EQ(faults(price, "<p unit='EUR'>five</p>"), "body-type /amount");
    EXPECT_EQ(faults(price, "<p>5<by>me</by></p>"), "body-type /audit/by");
}

TEST(Xml, EachAlternativeIsReadByItsOwnRules) {
    const std::string schema = R"({oneOf: [
        {required: [a], properties: {a: {type: integer, xml: {attribute: true}}}},
        {required: [a], properties: {a: {type: array, minItems: 1, items: {type: boolean}}}}]})";
    EXPECT_EQ(faults(schema, "<r a='5'/>"), "");
    EXPECT_EQ(faults(schema, "<r><a>true</a></r>"), "");
    EXPECT_NE(faults(schema, "<r><a>5</a></r>"), "");
}

TEST(Xml, AnHeirOfADiscriminatorHasItsOwnTypes) {
    const std::string schema =
        R"({properties: {kind: {type: string}}, discriminator: {propertyName: kind,
        mapping: {cat: '#/components/schemas/Cat'}}},
        Cat: {allOf: [{$ref: '#/components/schemas/Root'}, {properties: {lives: {type: integer}}}]})";
    EXPECT_EQ(faults(schema, "<r><kind>cat</kind><lives>9</lives></r>"), "");
    EXPECT_EQ(faults(schema, "<r><kind>cat</kind><lives>many</lives></r>"), "body-type /lives");
}

TEST(Xml, AlternativesThatNestDoNotMultiplyTheWork) {
    const std::string schema =
        R"({oneOf: [{type: object, properties: {a: {$ref: '#/components/schemas/Root'}}},
                                           {type: array, items: {$ref: '#/components/schemas/Root'}}]})";
    const std::string levels(40, 'x');
    EXPECT_NE(
        faults(schema, replace_all(levels, "x", "<a>") + "text" + replace_all(levels, "x", "</a>")),
        "");
}

class SchemaDrawer {
public:
    explicit SchemaDrawer(unsigned seed) : chance_(seed) {}

    Json object(int depth) {
        Json schema{{"type", "object"}, {"required", Json::array()}};
        for (int count = 1 + below(3); count > 0; --count) {
            const std::string key = name();
            schema["properties"][key] = member(depth);
            if (below(2) == 0) {
                schema["required"].push_back(key);
            }
        }
        return schema;
    }

private:
    int below(int count) { return static_cast<int>(chance_() % count); }
    std::string name() { return (below(5) == 0 ? "odd " : "n") + std::to_string(++names_); }

    Json scalar() {
        return Json::parse(
            R"([{"type": "integer"}, {"type": "boolean"}, {"type": ["number", "null"]},
            {"type": "string", "format": "date"}, {"enum": ["1", "<&\">", " a "]},
            {"anyOf": [{"type": "integer"}, {"const": "none"}]}])")[below(6)];
    }

    Json element(int depth) {
        Json schema = scalar();
        if (const int kind = depth > 0 ? below(5) : 0; kind == 1) {
            schema = object(depth - 1);
        } else if (kind == 2) {
            schema = {{below(2) == 0 ? "allOf" : "anyOf", {object(depth - 1), object(depth - 1)}}};
        } else if (kind == 3) {
            schema = {{"type", "array"}, {"items", element(depth - 1)}, {"minItems", below(3)}};
            schema["xml"]["wrapped"] = below(2) == 0;
        }
        if (below(3) == 0) {
            schema["xml"]["name"] = name();
        }
        if (below(4) == 0) {
            schema["xml"].update(
                {{"namespace", "urn:" + name()}, {"prefix", below(2) == 0 ? "p" : ""}});
        }
        return schema;
    }

    Json member(int depth) {
        if (below(4) > 0) {
            return element(depth);
        }
        Json attribute = scalar();
        attribute["xml"]["attribute"] = true;
        return attribute;
    }

    std::mt19937 chance_;
    int names_ = 0;
};

TEST(Xml, WhatIsWrittenIsReadBackAsValid) {
    for (unsigned seed = 0; seed < 300; ++seed) {
        const std::string text = SchemaDrawer(seed).object(3).dump();
        const WrittenSchema schema(text);
        const Fill fill = seed % 3 == 0 ? Fill::required : Fill::all;
        const Json value =
            sample(*schema, {.fill = fill, .ordinal = static_cast<int>(seed % 3)}).value();
        const std::string xml = write_xml(value, &*schema);
        const DecodedBody read = decode_xml(xml, "", &*schema, Direction::response);
        ASSERT_TRUE(read.value) << xml << read.problem;
        ASSERT_THAT(find_mismatches({.schema = &*schema}, read, Direction::response), IsEmpty())
            << text << "\n"
            << xml << *read.value;
    }
}

}  // namespace
}  // namespace specgate
