// What `specgate check` says about a spec.
#include "contracts/checks/check_spec.h"

#include <gmock/gmock.h>

#include "tests/written_spec.h"

namespace specgate {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

// `text` starts on line 3.
std::vector<std::string> errors_in(const std::string& text,
                                   const std::string& version = "openapi: 3.1.0") {
    const MemoryTree files({{"api.yaml", version + "\ninfo: {title: t, version: '1'}\n" + text}});
    std::vector<std::string> errors;
    for (const Remark& remark : check_spec(load_api(files, "api.yaml", Purpose::checking))) {
        if (remark.severity != Severity::notice) {
            errors.push_back(to_string(remark));
        }
    }
    return errors;
}

TEST(CheckSpec, ARequestsExampleMayBeWrongIfItShowsAnError) {
    const auto paired_with = [](const std::string& status) {
        return errors_in(R"(paths:
  /a:
    post:
      requestBody: {content: {application/json: {schema: {required: [a]}, examples: {bare: {value: {}}}}}}
      responses: {)" + status +
                         ": {content: {text/plain: {examples: {bare: {value: text}}}}}}\n");
    };
    EXPECT_THAT(paired_with("400"), IsEmpty());
    EXPECT_THAT(paired_with("200"),
                ElementsAre(StartsWith("api.yaml:6: the example bare contradicts")));
}

TEST(CheckSpec, ListsEveryFlawAlsoInWhatNothingUses) {
    EXPECT_THAT(errors_in(R"(paths:
  /a/{x}:
    get: {operationId: same, responses: {200: {$ref: '#/gone'}}}
  /b:
    get: {operationId: same, security: [{key: []}], responses: {ok: {}}}
components:
  schemas:
    Unused: {type: text,
             minimum: low}
)"),
                ElementsAre(StartsWith("api.yaml:5: $ref \"#/gone\" points to nothing"),
                            "api.yaml:5: the path parameter {x} is not declared",
                            StartsWith("api.yaml:7: \"ok\" is not a status"),
                            "api.yaml:7: the operationId same is also that of GET /a/{x}",
                            "api.yaml:7: the security scheme key is not defined",
                            StartsWith("api.yaml:10: \"text\" is not a type"),
                            StartsWith("api.yaml:11: expected a number")));
}

TEST(CheckSpec, PointsIntoExamplesThatContradictTheirSchema) {
    EXPECT_THAT(
        errors_in(R"(paths:
  /a:
    get:
      parameters: [{name: n, in: query, schema: {type: integer}, example: many}]
      responses:
        200:
          content:
            application/json:
              schema:
                properties:
                  n: {maximum: 5, example: 6}
              examples:
                big:
                  value:
                    m: 1
                    n: 9
)"),
        ElementsAre(StartsWith("api.yaml:6: the example contradicts its schema: it is \"many\""),
                    StartsWith("api.yaml:13: the example contradicts its schema: it is 6"),
                    StartsWith("api.yaml:18: the example big contradicts its schema: /n is 9")));
}

TEST(CheckSpec, AcceptsExamplesAsPeopleWriteThem) {
    EXPECT_THAT(errors_in(R"(paths:
  /a:
    post:
      parameters: [{name: n, in: query, schema: {type: string}, example: 7}]
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/U'}, example: {id: 1, pin: 2}}
          application/xml: {schema: {$ref: '#/components/schemas/U'}, example: <u><pin>2</pin></u>}
      responses:
        200: {content: {application/json: {schema: {$ref: '#/components/schemas/U'}, example: '{"id": 1}'}}}
components:
  schemas:
    U:
      type: object
      required: [id, pin]
      properties: {id: {readOnly: true}, pin: {writeOnly: true}}
      examples: [{id: 1}, {pin: 2}]
)"),
                IsEmpty());
    EXPECT_THAT(
        errors_in(
            "paths: {/a: {get: {parameters: [{name: n, in: query, type: string, x-example: 7}]}}}",
            "swagger: '2.0'"),
        IsEmpty());
}

}  // namespace
}  // namespace specgate
