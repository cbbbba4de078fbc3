#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/written_spec.h"

namespace specgate {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Json read(const std::string& text) {
    return Document("a.yaml", text).root().value();
}

std::string flaw_of(const std::string& text, const std::string& path = "a.yaml") {
    return error_of([&] { const Document document(path, text); });
}

TEST(Yaml, ScalarsHaveTheTypesOfYaml12) {
    EXPECT_EQ(read("[no, on, 12:30, 2031-03-09, 01234, 1_000, inf, '7', !!str 8, +, .]"),
              R"(["no","on","12:30","2031-03-09","01234","1_000","inf","7","8","+","."])"_json);
    EXPECT_EQ(read("[True, ~, null, -3, +4, 0x1F, 0o17, 1e3, .5, 0, 0.25]"),
              "[true, null, null, -3, 4, 31, 15, 1000.0, 0.5, 0, 0.25]"_json);
}

TEST(Yaml, LargeIntegersStayExact) {
    EXPECT_EQ(read("[18446744073709551615, -9223372036854775807]").dump(),
              "[18446744073709551615,-9223372036854775807]");
}

TEST(Yaml, ANumberUsedAsTextKeepsItsSpelling) {
    EXPECT_EQ(Document("a.yaml", "version: 1.10").root()["version"].text(), "1.10");
}

TEST(Yaml, KeysAreAlwaysText) {
    EXPECT_EQ(read("200: a\nnull: b\ntrue: c\n~: d\n"),
              R"({"200":"a","null":"b","true":"c","~":"d"})"_json);
}

TEST(Yaml, EscapesThatTheLibraryMisencodesAreValidUtf8) {
    EXPECT_EQ(read(R"("a\_b\Né")"), "a\u00a0b\u0085é");
}

TEST(Yaml, AQuestionMarkOpensAKeyOnlyWhereANodeStarts) {
    EXPECT_EQ(read("[/orders?page=2, ?x, a ? b, {why?: c?}, {? d : e}, 'f?']"),
              R"(["/orders?page=2","?x","a ? b",{"why?":"c?"},{"d":"e"},"f?"])"_json);
    EXPECT_EQ(read("? a\n: - ? b\n    : c\nd: |\n  ? e?\n"),
              R"({"a":[{"b":"c"}],"d":"? e?\n"})"_json);
}

TEST(Yaml, ASurrogatePairIsOneCharacterOnlyInDoubleQuotes) {
    const std::string pair = R"(\ud83d\uDE00)";
    EXPECT_EQ(read("{\"" + pair + "!\": &a \"\\\\" + pair + pair + "\"}"), R"({"😀!":"\\😀😀"})"_json);
    EXPECT_EQ(read("[" + pair + ", '" + pair + "']"), Json::array({pair, pair}));
    EXPECT_EQ(read("|-\n  " + pair), pair);
    EXPECT_EQ(read(R"("\\ud83d\\ude00")"), R"(\ud83d\ude00)");
    EXPECT_THAT(flaw_of(R"(a: "\ud83d")"), StartsWith("a.yaml:1: invalid YAML"));
}

TEST(Yaml, MergeKeysFillGapsInOrder) {
    EXPECT_EQ(read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b], '<<': q}")["c"],
              R"({"x":3,"y":1,"z":2,"<<":"q"})"_json);
}

TEST(Yaml, QuotesInsideQuotesAreNotUnclosed) {
    EXPECT_EQ(read("a: 'it''s'\nb: \"\\\"\\\\\"\nc: ''\nd: it's\n"),
              R"({"a":"it's","b":"\"\\","c":"","d":"it's"})"_json);
}

TEST(Yaml, FlawsAreReportedWithTheirLine) {
    EXPECT_THAT(flaw_of("a: 1\nb: \"open\nc: 2\n"),
                StartsWith("a.yaml:2: invalid YAML: this quote"));
    EXPECT_THAT(flaw_of("a: 1\nb: 2\na: 3\n"),
                StartsWith("a.yaml:3: the key \"a\" is already on line 1"));
    EXPECT_THAT(flaw_of("a: 1\n  b: 2\n"), StartsWith("a.yaml:2: invalid YAML"));
    EXPECT_THAT(flaw_of("a: 1\n---\nb: 2\n"), StartsWith("a.yaml:3: a second YAML document"));
    EXPECT_THAT(flaw_of("a: &a\n  b: *a\n"), StartsWith("a.yaml:2: an alias is inside"));
    EXPECT_THAT(flaw_of("a: 1\nb: caf\xE9\n"), StartsWith("a.yaml:2: this is not UTF-8"));
    EXPECT_THAT(flaw_of("a: 1\nb: {{ template }}\n"), StartsWith("a.yaml:2: a key must be text"));
    EXPECT_THAT(flaw_of("a:\n\tb: 1\n\tc: 2\n"), HasSubstr("not tabs"));
    EXPECT_THAT(flaw_of(","), StartsWith("a.yaml:1: invalid YAML"));
}

TEST(Yaml, AliasesThatMultiplyAreRefused) {
    std::string text = "a0: &a0 [x, x]\n";
    for (int level = 1; level < 40; ++level) {
        const std::string name = "a" + std::to_string(level);
        const std::string lower = "*a" + std::to_string(level - 1);
        text.append(name)
            .append(": &")
            .append(name)
            .append(" [")
            .append(lower)
            .append(", ")
            .append(lower)
            .append("]\n");
    }
    EXPECT_THAT(flaw_of(text), HasSubstr("aliases expand to too many values"));
}

TEST(Documents, DeepNestingIsRefusedInBothSyntaxes) {
    const std::string deep = std::string(50'000, '[') + std::string(50'000, ']');
    EXPECT_THAT(flaw_of(deep, "a.json"), HasSubstr("nested more than 256 deep"));
    EXPECT_THAT(flaw_of("a: " + deep), HasSubstr("nested more than 256 deep"));
}

TEST(Json, FlawsAreReportedWithTheirLine) {
    EXPECT_THAT(flaw_of("{\n\"a\": 1,\n}", "a.json"), StartsWith("a.json:3: invalid JSON"));
    EXPECT_THAT(flaw_of("{\"a\": 1,\n\"a\": 2}", "a.json"), StartsWith("a.json:2: the key"));
    EXPECT_THAT(flaw_of("{\"a\": [1,\n2", "a.json"), StartsWith("a.json:2: invalid JSON"));
}

TEST(Documents, EveryValueKnowsItsLineWhateverTheKeyOrder) {
    const Document yaml("a.yaml", "z: 1\r\nlist:\r\n  - 5\r\n  - b: 1\r\n    a: 2\r\n");
    const Document json("a.json", "{\"z\": 1,\n\"list\": [\n5\n,{\"b\": 1,\n\"a\": 2}]}");
    for (const Node root : {yaml.root(), json.root()}) {
        int line = 0;
        for (const char* pointer : {"/z", "/list", "/list/0", "/list/1/b", "/list/1/a"}) {
            EXPECT_EQ(root.at_pointer(pointer).position().line, ++line) << pointer;
        }
    }
}

}  // namespace
}  // namespace specgate
