#include <gmock/gmock.h>

#include "runner/calls/curl_line.h"
#include "runner/cases/run_cases.h"
#include "runner/records/evidence.h"
#include "runner/records/record_file.h"
#include "runner/secrets/address.h"
#include "runner/secrets/variables.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/written_spec.h"

namespace specgate {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Schedule, FirstCallsComeFirstWithCreatorsAheadAndInvalidWritesLast) {
    const Api api = api_from(R"(
openapi: 3.1.0
paths:
  /loans: {post: {requestBody: {required: true, content: {application/json: {schema: {required: [userId]}}}}}}
  /users: {post: {}}
  /users/{id}: {delete: {}, get: {}})");
    const ContractSuite suite(api, {});
    std::vector<std::string> stages;
    for (const Stage& stage : schedule_cases(suite, {})) {
        std::vector<std::string> names;
        for (const Lane& lane : stage.lanes) {
            names.push_back(id_of(lane.at(0)));
        }
        stages.push_back(join(names, " + "));
    }
    EXPECT_THAT(
        stages,
        ElementsAre("POST /users :: required inputs + POST /loans :: required inputs",
                    "GET /users/{id} :: required inputs", "DELETE /users/{id} :: required inputs",
                    "GET /users/{id} :: unknown id", HasSubstr("POST /users :: create then read"),
                    HasSubstr("POST /loans :: wrong media type")));
    EXPECT_EQ(schedule_cases(suite, {"DELETE */{id} :: req", "GET * :: req"}).size(), 2);
}

TEST(RunCases, AWriteThatIsNotAllowedIsSkippedAndNotSent) {
    const Api api = api_with("");
    const ContractSuite suite(api, {});
    RunSettings settings{.connection = {parse_address("http://127.0.0.1:" + free_port())}};
    const CaseRun guarded = run_cases(suite, schedule_cases(suite, {}), settings);
    EXPECT_EQ(guarded.breakdown, "");
    EXPECT_THAT(guarded.results.at(0).note, HasSubstr("--allow-writes"));

    settings.allows_writes = true;
    EXPECT_THAT(run_cases(suite, schedule_cases(suite, {}), settings).breakdown,
                HasSubstr("cannot reach"));
}

TEST(CurlLine, APlaceholderBecomesAVariableInEveryPart) {
    const std::string id = placeholder_for("pet id");
    const std::string body =
        R"({"n":")" + id + std::string(number_mark) + R"(","s":")" + id + R"("})";
    EXPECT_EQ(curl_line({"PUT", "/pets/" + id + "x", {{"X-Pet", id}}, body}),
              R"(curl -X PUT "$URL/pets/${PET_ID}x" -H "X-Pet: $PET_ID" )"
              R"(--data-raw '{"n":'"$PET_ID"',"s":"'"$PET_ID"'"}')");
}

TEST(Address, OnlyThisMachineIsLoopback) {
    for (const char* url : {"http://localhost", "https://127.8.0.1:1/a", "http://[::1]:80"}) {
        EXPECT_TRUE(is_loopback(parse_address(url))) << url;
    }
    for (const char* url :
         {"http://127.0.0.1.example.com", "http://localhost.example.com", "http://192.0.2.1"}) {
        EXPECT_FALSE(is_loopback(parse_address(url))) << url;
    }
}

TEST(Variables, AnUnsetOrEmptyOneIsAnErrorUnlessItHasADefault) {
    EXPECT_EQ(expand_variables("${A} $A ${SPECGATE_UNSET:-b}", {{"A", "a"}}), "a $A b");
    EXPECT_THAT(error_of([] { expand_variables("${SPECGATE_UNSET}", {}); }),
                HasSubstr("is not set"));
    EXPECT_THAT(error_of([] { expand_variables("${A}", {{"A", ""}}); }), HasSubstr("is empty"));
}

TEST(Evidence, RefusedCredentialsAreNoEvidenceUnlessASecuredOperationSucceeded) {
    const Api api = api_from(
        "openapi: 3.1.0\nsecurity: [{key: []}]\npaths: {/a: {get: {}}, /b: {get: {}}, /open: {get: "
        "{security: []}}}");
    const auto answer = [](const char* operation, int status) {
        return Result{.operation = operation,
                      .status = status == 200 ? Status::passed : Status::failed,
                      .response_status = status,
                      .curl = "curl"};
    };
    EXPECT_THAT(find_lack_of_evidence(
                    api, {answer("GET /open", 200), answer("GET /a", 401), answer("GET /b", 404)}),
                HasSubstr("refused the credentials"));
    EXPECT_EQ(find_lack_of_evidence(api, {answer("GET /a", 401), answer("GET /b", 200)}), "");
}

TEST(RecordFile, ReadsBackAllThatWasWritten) {
    const Violation violation{{Rule::latency, 200}, "slow", {"api.yaml", 3}, 2};
    const RunRecord record{"abc",
                           {{"orders", "d1", true, "why"}},
                           {{"GET /a :: example",
                             "orders",
                             "GET /a",
                             "example",
                             Status::flaky,
                             {violation},
                             200,
                             3,
                             "note",
                             "curl",
                             {violation}},
                            {"unit", "orders"}}};
    const ScratchFolder scratch;
    write_file_atomically(scratch.path() / "run.json", record_to_json(record));
    const RunRecord read = read_record(scratch.path() / "run.json");
    EXPECT_EQ(record_to_json(read), record_to_json(record));
    EXPECT_EQ(read.results.at(0).violations.at(0).times, 2);
    EXPECT_EQ(read.results.at(0).attempts, 3);
}

}  // namespace
}  // namespace specgate
