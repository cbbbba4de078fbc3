#include <random>

#include <gmock/gmock.h>

#include "contracts/cases/suite.h"
#include "contracts/checks/check_request.h"
#include "support/text.h"
#include "tests/written_spec.h"

namespace specgate {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using testing::StartsWith;

Api api_of(const std::string& keys) {
    return api_from("openapi: 3.1.0\npaths:\n  /a:\n    post: {" + keys + "}\n");
}

std::vector<Case> cases_of(const Api& api) {
    return ContractSuite(api, {}).cases_of(api.operations.at(0));
}

// "+name: what is sent" for a valid case, and "-name: ..." for an invalid one.
std::vector<std::string> lines_of(const std::string& keys) {
    const Api api = api_of(keys);
    std::vector<std::string> lines;
    for (const Case& made : cases_of(api)) {
        const std::string sent = made.request ? made.request->body.value_or(made.request->target)
                                              : describe_obstacle(made);
        lines.push_back(
            join({made.expectation.aim == Aim::success ? "+" : "-", made.name, ": ", sent}, ""));
    }
    return lines;
}

std::string body_of(const std::string& schema) {
    return "requestBody: {required: true, content: {application/json: {schema: " + schema + "}}}";
}

std::vector<std::string> for_property(const std::string& schema) {
    return lines_of(body_of("{required: [v], properties: {v: " + schema + "}}"));
}

std::vector<std::string> for_query(const std::string& schema, const std::string& keys = "") {
    return lines_of("parameters: [{name: q, in: query, " + keys + "schema: " + schema + "}]");
}

TEST(SiteCases, ANumberIsTriedOnBothSidesOfEachBound) {
    EXPECT_THAT(for_query("{type: integer, minimum: 1, exclusiveMaximum: 10}"),
                ElementsAre("+required inputs: /a", "+all inputs: /a?q=1", "+with q: /a?q=1",
                            "-q of wrong type: /a?q=not-a-number", "+q at minimum: /a?q=1",
                            "-q below minimum: /a?q=0", "+q at maximum: /a?q=9",
                            "-q above maximum: /a?q=10"));
    EXPECT_THAT(
        for_property("{type: number, minimum: 0.25, maximum: 1, multipleOf: 0.1}"),
        IsSupersetOf({R"(+body.v at minimum: {"v":0.3})", R"(-body.v below minimum: {"v":0.2})",
                      R"(-body.v above maximum: {"v":1.1})",
                      R"(-body.v not a multiple: {"v":0.95})"}));
}

TEST(SiteCases, ANumberWithoutBoundsIsTriedAtZeroBelowItAndWithAFraction) {
    EXPECT_THAT(for_query("{type: number}"),
                IsSupersetOf({"+q is 0: /a?q=0", "+q is negative: /a?q=-1",
                              "+q with a fraction: /a?q=1.5"}));
}

TEST(SiteCases, ANumberOutsideAnEnumDoesNotWrapAround) {
    EXPECT_THAT(for_query("{type: integer, enum: [9223372036854775807]}"),
                Contains("-q outside enum: /a?q=9223372036854775808"));
}

TEST(SiteCases, TextInAQueryHasNoWrongTypeAndNoEmptyValue) {
    const auto lines = for_query("{type: string, minLength: 1}");
    EXPECT_THAT(lines, Not(Contains(StartsWith("-"))));
    EXPECT_THAT(for_query("{anyOf: [{type: integer}, {type: string}]}"),
                Not(Contains(StartsWith("-"))));
}

TEST(SiteCases, AListInAQueryIsJudgedAsItTravels) {
    const std::string list = "{type: array, minItems: 1, maxItems: 2, items: {type: string}}";
    EXPECT_THAT(for_query(list, "explode: false, "),
                Contains("-q with too many items: /a?q=sample1,sample2,sample3"));
    EXPECT_THAT(for_query(list), Not(Contains(StartsWith("-q with too few"))));
}

TEST(SiteCases, AValueThatWouldBreakTwoConstraintsIsNotSent) {
    const auto lines = for_property("{type: string, pattern: '^[a-z]{3}$', maxLength: 3}");
    EXPECT_THAT(lines, Contains(R"(-body.v against pattern: {"v":"aa~"})"));
    EXPECT_THAT(lines, Not(Contains(StartsWith("-body.v too long"))));
}

TEST(SiteCases, NullIsValidWhereAllowedAndInvalidOnlyWhereAbsenceIs) {
    EXPECT_THAT(
        for_property("{anyOf: [{type: integer, maximum: 5}, {type: 'null'}]}"),
        IsSupersetOf({R"(+body.v is null: {"v":null})", R"(-body.v above maximum: {"v":6})"}));
    EXPECT_THAT(for_property("{type: integer}"), Contains(R"(-body.v is null: {"v":null})"));
    EXPECT_THAT(lines_of(body_of("{properties: {v: {type: integer}}}")),
                Not(Contains(HasSubstr("is null"))));
}

TEST(SiteCases, EachBranchIsNamedByWhatItIs) {
    EXPECT_THAT(for_property("{oneOf: [{type: boolean}, {required: [b, a], type: object},"
                             " {required: [k], type: object, properties: {k: {const: x}}}]}"),
                IsSupersetOf({R"(+with body.v(boolean): {"v":true})",
                              R"(+with body.v(k=x): {"v":{"k":"x"}})",
                              R"(-without body.v(a+b).a: {"v":{"b":"sample1"}})"}));
}

TEST(SiteCases, AReadOnlyPropertyIsNeverSent) {
    EXPECT_THAT(lines_of(body_of("{required: [id], properties: {id: {readOnly: true}, v: {}}}")),
                Not(Contains(HasSubstr("\"id\""))));
}

TEST(SiteCases, APropertyBringsThoseThatItNeeds) {
    EXPECT_THAT(
        lines_of(
            body_of("{properties: {a: {const: 1}, b: {const: 2}}, dependentRequired: {a: [b]}}")),
        IsSupersetOf({R"(+with body.a: {"a":1,"b":2})", R"(-body with a but no b: {"a":1})"}));
}

TEST(SiteCases, ABodyThatIsNotReadBackIsNotVaried) {
    EXPECT_THAT(lines_of("requestBody: {required: true, content: {text/xml: {schema: {required: "
                         "[a], properties: {a: {maximum: 3}}}}}}"),
                Not(Contains(HasSubstr("body.a"))));
}

TEST(SiteCases, AnExampleMayTakeAnotherBranchThanAllInputsDo) {
    const Api api = api_of(R"(requestBody: {content: {application/json: {example: {v: {a: 1}},
        schema: {properties: {v: {anyOf: [{type: string}, {type: object}]}, w: {const: 2}}}}}})");
    EXPECT_EQ(ContractSuite(api, {}).full_inputs(api.operations[0])->body.dump(),
              R"({"v":{"a":1},"w":2})");
}

TEST(SiteCases, ARecursiveSchemaEnds) {
    const auto lines =
        lines_of(body_of("{properties: {next: {$ref: "
                         "'#/paths/~1a/post/requestBody/content/application~1json/schema'}}}"));
    EXPECT_THAT(lines, Contains(R"(+with body.next: {"next":{}})"));
    EXPECT_THAT(lines, Not(Contains(HasSubstr("body.next.next"))));
}

TEST(SiteCases, TheLimitOnCasesIsReported) {
    std::vector<std::string> values;
    values.reserve(600);
    for (int number = 0; number < 600; ++number) {
        values.push_back(std::to_string(number));
    }
    const auto lines = for_query("{enum: [" + join(values, ",") + "]}");
    EXPECT_EQ(lines.size(), 501);
    EXPECT_THAT(lines.back(), HasSubstr("further cases: an operation gets at most 500"));
}

TEST(SiteCases, OnlyAValueThatTheSpecFullyDescribesCanBeHeldAgainstARefusal) {
    const Api api =
        api_of(body_of(R"({properties: {colour: {enum: [red, blue]}, text: {type: string},
        code: {type: string, pattern: '^[A-Z]+$'}, size: {type: integer, maximum: 9}, ownerId: {type: integer, minimum: 1},
        minAge: {type: integer, maximum: 9}, maxAge: {type: integer}}})"));
    std::vector<std::string> described;
    for (const Case& made : cases_of(api)) {
        if (made.expectation.is_described) {
            described.push_back(made.name);
        }
    }
    EXPECT_THAT(described,
                ElementsAre("with body.colour", "body.colour is red", "body.colour is blue",
                            "with body.size", "body.size at maximum"));
}

TEST(SiteCases, AnExampleOfAnErrorIsNoBaseForOtherCases) {
    EXPECT_THAT(
        lines_of(
            R"(requestBody: {content: {application/json: {schema: {properties: {n: {maximum: 9}, s: {}}},
                   examples: {bad: {value: {n: 99, s: x}}, gone: {value: {n: 1, s: y}}, good: {value: {n: 2, s: z}}}}}},
                 responses: {400: {content: {text/plain: {examples: {bad: {value: no}, gone: {value: no}}}}}})"),
        IsSupersetOf(
            {R"(-example bad: {"n":99,"s":"x"})", R"(+body.n at maximum: {"n":9,"s":"z"})"}));
}

class RandomSchemas {
public:
    explicit RandomSchemas(unsigned seed) : random_(seed) {}

    std::string next(int depth) {
        switch (random_() % (depth > 0 ? 9 : 6)) {
            case 0:
                return "{type: integer, minimum: " + number(-5) + ", maximum: " + number(5) + "}";
            case 1: return "{type: number, exclusiveMinimum: " + number(0) + "}";
            case 2:
                return "{type: string, minLength: " + number(0) + ", maxLength: " + number(5) + "}";
            case 3: return "{type: [string, 'null'], format: date}";
            case 4: return "{enum: [a, b, 3]}";
            case 5: return "{type: boolean}";
            case 6:
                return "{type: array, uniqueItems: true, maxItems: " + number(1) +
                       ", items: " + next(depth - 1) + "}";
            case 7: return "{anyOf: [" + next(depth - 1) + ", " + next(depth - 1) + "]}";
            default:
                return "{type: object, additionalProperties: false, required: [a], properties: "
                       "{a: " +
                       next(depth - 1) + ", b: " + next(depth - 1) + "}}";
        }
    }

private:
    std::string number(int least) {
        return std::to_string(least + static_cast<int>(random_() % 5));
    }

    std::mt19937 random_;
};

TEST(SiteCases, EachIsWhatItsBytesSayAndSurvivesAnUnrelatedProperty) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        RandomSchemas schemas(seed);
        const std::string parameters =
            "parameters: [{name: q, in: query, schema: " + schemas.next(1) + "}], ";
        const std::string properties = "v: " + schemas.next(2);
        const auto api_for = [&](const std::string& more) {
            const std::string schema =
                join({"{type: object, properties: {", more, properties, "}}"}, "");
            return api_of(parameters + body_of(schema));
        };
        const Api api = api_for("");
        const Api wider = api_for("added: {type: string}, ");
        std::set<std::string> later;
        for (const Case& made : cases_of(wider)) {
            EXPECT_TRUE(later.insert(made.name).second) << made.name << ", seed " << seed;
        }
        for (const Case& made : cases_of(api)) {
            EXPECT_TRUE(later.contains(made.name)) << made.name << ", seed " << seed;
            if (made.name != "all inputs") {
                const size_t flaws =
                    check_request(api.operations[0], made.request.value()).flaws.size();
                EXPECT_EQ(flaws, made.expectation.aim == Aim::refusal ? 1 : 0)
                    << made.name << ", seed " << seed;
            }
        }
    }
}

}  // namespace
}  // namespace specgate
