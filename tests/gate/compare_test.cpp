#include <algorithm>
#include <random>

#include <gmock/gmock.h>

#include "gate/verdict/decide.h"
#include "tests/gate/whole_sides.h"

namespace specgate {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Result check(const std::string& path, const std::vector<std::string>& violations = {},
             const std::string& name = "example") {
    Result result{.id = "GET " + path + " :: " + name,
                  .source = "api",
                  .operation = "GET " + path,
                  .case_name = name,
                  .status = violations.empty() ? Status::passed : Status::failed,
                  .response_status = 200,
                  .curl = "curl"};
    for (const std::string& id : violations) {
        result.violations.push_back({read_violation_id(id)});
    }
    return result;
}

Result answering(int status, Result result) {
    result.response_status = status;
    result.status = result.violations.empty() ? Status::skipped : Status::failed;
    return result;
}

// Always with one check that passes, so that the run proves something.
RunRecord run_of(std::vector<Result> results, const std::string& digest = "same") {
    results.push_back(check("/health"));
    return {.sources = {{"api", digest}}, .results = std::move(results)};
}

Verdict compared(const RunRecord& base, const RunRecord& head, const Policy& policy = {}) {
    return decide({.runs = RunEvidence{{base, head}}}, policy);
}

// Each finding as "bucket operation", with "!" where it blocks.
std::vector<std::string> findings_of(const Verdict& verdict) {
    std::vector<std::string> lines;
    for (const Finding& finding : verdict.findings) {
        lines.push_back(std::string(name_of(finding.bucket)) + (finding.blocks ? "! " : " ") +
                        finding.result.operation);
    }
    return lines;
}

std::vector<std::string> findings(const RunRecord& base, const RunRecord& head) {
    return findings_of(compared(base, head));
}

TEST(Compare, ARefusedRequestIsTheSameWhicheverResourcesItWasGiven) {
    Result accepted = check("/a");
    accepted.request_digest = "one";
    Result refused = answering(422, accepted);
    refused.curl = "ID=$(curl)\ncurl";
    EXPECT_THAT(findings(run_of({accepted}), run_of({refused})), ElementsAre("new! GET /a"));
}

TEST(Compare, AnInvalidCaseThatNoLongerProvesAnythingHasVanished) {
    Result invalid = check("/a");
    invalid.expects_refusal = true;
    EXPECT_THAT(findings(run_of({invalid}), run_of({answering(400, invalid)})),
                ElementsAre("vanished! GET /a"));
}

TEST(Compare, ARateLimitAtHeadIsInconclusiveAndNotNew) {
    const Verdict verdict = compared(run_of({check("/a")}), run_of({answering(429, check("/a"))}));
    EXPECT_THAT(findings_of(verdict), IsEmpty());
    EXPECT_EQ(outcome_of(verdict), Outcome::inconclusive);
}

TEST(Compare, AFailingCaseThatAnEarlierEditionLackedIsNotCalledNew) {
    const auto outcome_with = [](const std::vector<std::string>& violations) {
        RunRecord head = run_of({check("/a", {"old"}), check("/a", violations, "deeper")});
        RunRecord base = run_of({check("/a", {"old"})});
        base.sources[0].edition = 2;
        head.sources[0].edition = 3;
        return outcome_of(compared(base, head));
    };
    EXPECT_EQ(outcome_with({}), Outcome::pass);
    EXPECT_EQ(outcome_with({"old"}), Outcome::pass);
    EXPECT_EQ(outcome_with({"other"}), Outcome::inconclusive);
}

TEST(Compare, AFixNeverOffsetsANewFailure) {
    EXPECT_THAT(findings(run_of({check("/a", {"x"}), check("/b"), check("/c", {"x"})}),
                         run_of({check("/a"), check("/b", {"x"}), check("/c", {"x"})})),
                ElementsAre("fixed GET /a", "new! GET /b", "pre_existing GET /c"));
}

TEST(Compare, ARedCheckDoesNotHideASecondFault) {
    const Verdict verdict =
        compared(run_of({check("/a", {"x"})}), run_of({check("/a", {"x", "y"})}));
    ASSERT_THAT(findings_of(verdict), ElementsAre("new! GET /a"));
    EXPECT_THAT(verdict.findings[0].result.violations,
                ElementsAre(testing::Field(&Violation::id, read_violation_id("y"))));
    EXPECT_THAT(findings(run_of({check("/a", {"x", "y"})}), run_of({check("/a", {"y"})})),
                ElementsAre("pre_existing GET /a"));
}

TEST(Compare, ARenamedPathParameterIsTheSameCheck) {
    EXPECT_THAT(
        findings(run_of({check("/a/{id}", {"x"})}), run_of({check("/a/{key}", {"x"})}, "other")),
        ElementsAre("pre_existing GET /a/{key}"));
}

TEST(Compare, AMissingOrSkippedCheckHasVanished) {
    EXPECT_THAT(
        findings(run_of({check("/a"), check("/b", {"x"})}), run_of({answering(0, check("/b"))})),
        ElementsAre("vanished! GET /a", "vanished! GET /b"));
}

TEST(Compare, ACheckThatTheSpecDroppedIsListedUnderThatChange) {
    const Verdict verdict = compared(run_of({check("/a", {"x"})}), run_of({}, "other"));
    EXPECT_EQ(outcome_of(verdict), Outcome::pass);
    ASSERT_EQ(verdict.spec_changes.size(), 1);
    EXPECT_EQ(verdict.spec_changes[0].rule, "operation-removed");
    EXPECT_THAT(verdict.spec_changes[0].dropped_checks, ElementsAre("GET /a :: example"));
}

TEST(Compare, APartialRunCannotBlameTheSpecForWhatItLacks) {
    RunRecord head = run_of({}, "other");
    head.sources[0].is_partial = true;
    EXPECT_THAT(findings(run_of({check("/a")}), head), ElementsAre("vanished! GET /a"));
}

TEST(Compare, ARefusalIsNewAfterASuccessAndAFixAfterACrash) {
    const RunRecord refusing = run_of({answering(404, check("/a"))});
    EXPECT_THAT(findings(run_of({check("/a")}), refusing), ElementsAre("new! GET /a"));
    EXPECT_THAT(findings(run_of({check("/a", {"body"})}), refusing), ElementsAre("new! GET /a"));
    EXPECT_THAT(findings(run_of({answering(500, check("/a", {"crash"}))}), refusing),
                ElementsAre("fixed GET /a"));
    EXPECT_THAT(findings(refusing, refusing), IsEmpty());
}

TEST(Compare, SwappingTheOnlyAcceptedCaseForARefusedOneBlocks) {
    EXPECT_THAT(findings(run_of({check("/a")}),
                         run_of({answering(404, check("/a", {}, "required inputs"))}, "other")),
                ElementsAre("vanished! GET /a"));
}

TEST(Compare, ANewCaseOfARedOperationIsNewOnlyWithANewViolation) {
    const RunRecord base = run_of({check("/a", {"x"})});
    EXPECT_EQ(outcome_of(compared(
                  base, run_of({check("/a", {"x"}), check("/a", {"x"}, "all inputs")}, "other"))),
              Outcome::pass);
    EXPECT_EQ(outcome_of(compared(
                  base, run_of({check("/a", {"x"}), check("/a", {"y"}, "all inputs")}, "other"))),
              Outcome::blocked);
}

TEST(Compare, WithoutEvidenceFromBaseOnlyAFullyGreenHeadPasses) {
    const RunRecord dead{.sources = {{.name = "api", .inconclusive = "it died"}}};
    EXPECT_EQ(outcome_of(compared(dead, run_of({}))), Outcome::pass);
    EXPECT_EQ(outcome_of(compared(dead, run_of({check("/a", {"x"})}))), Outcome::inconclusive);
    EXPECT_EQ(outcome_of(compared(run_of({}), dead)), Outcome::inconclusive);
}

TEST(Compare, NothingButNotFoundOnBothSidesIsNoPass) {
    const RunRecord lost{.sources = {{"api"}},
                         .results = {answering(404, check("/a", {"undocumented-status 404"}))}};
    EXPECT_EQ(outcome_of(compared(lost, lost)), Outcome::inconclusive);
}

TEST(Compare, BlocksExactlyWhenHeadHasAViolationThatBaseLacks) {
    std::mt19937 random(3);
    const auto with_faults = [](const std::string& path, unsigned bits) {
        std::vector<std::string> violations{(bits & 1U) != 0 ? "x" : "",
                                            (bits & 2U) != 0 ? "y" : ""};
        std::erase(violations, "");
        return check(path, violations);
    };
    for (int round = 0; round < 500; ++round) {
        RunRecord base = run_of({});
        RunRecord head = run_of({});
        bool has_added = false;
        for (const char* path : {"/a", "/b"}) {
            const unsigned before = random() % 4;
            const unsigned after = random() % 4;
            base.results.push_back(with_faults(path, before));
            head.results.push_back(with_faults(path, after));
            has_added = has_added || (after & ~before) != 0;
        }
        std::ranges::shuffle(head.results, random);
        ASSERT_EQ(outcome_of(compared(base, head)), has_added ? Outcome::blocked : Outcome::pass);
    }
}

// Each letter is one run of a side: "." passes, "x" has a wrong body, "s" is slow, "b" is both.
std::vector<std::string> after_reruns(std::string base, std::string head,
                                      const Policy& policy = {}) {
    const auto side = [](std::string& runs) -> Run {
        return [&runs] {
            const char run = runs.at(0);
            runs.erase(0, 1);
            std::vector<std::string> violations{run == 'x' || run == 'b' ? "body" : "",
                                                run == 's' || run == 'b' ? "latency 200" : ""};
            std::erase(violations, "");
            return run_of({check("/a", violations)});
        };
    };
    const BothSides sides = run_sides(
        {always_whole([&] { return side(base); }), always_whole([&] { return side(head); })});
    EXPECT_EQ(base + head, "") << "these runs were never asked for";
    return findings_of(compared(sides.base, sides.head, policy));
}

TEST(Reruns, AGreenChangeRunsEachSideOnce) {
    EXPECT_THAT(after_reruns(".", "."), IsEmpty());
}

TEST(Reruns, ANewFailureIsRunTwiceMore) {
    EXPECT_THAT(after_reruns(".", "xxx"), ElementsAre("new! GET /a"));
    EXPECT_THAT(after_reruns(".", "sss"), ElementsAre("new! GET /a"));
}

TEST(Reruns, AFlakeBlocksUnlessBaseHasItToo) {
    EXPECT_THAT(after_reruns("...", "x.."), ElementsAre("flaky! GET /a"));
    EXPECT_THAT(after_reruns("..x", "x.."), ElementsAre("flaky GET /a"));
    EXPECT_THAT(after_reruns("..s", "x.."), ElementsAre("flaky! GET /a"));
    EXPECT_THAT(after_reruns("..x", "x..", {.flaky_blocks = true}), ElementsAre("flaky! GET /a"));
}

TEST(Reruns, OneSlowAnswerIsToleratedAndTwoAreNot) {
    EXPECT_THAT(after_reruns(".", "s.."), ElementsAre("flaky GET /a"));
    EXPECT_THAT(after_reruns("...", "s.s"), ElementsAre("flaky! GET /a"));
    EXPECT_THAT(after_reruns("xx", "bxx"), ElementsAre("pre_existing GET /a"));
}

TEST(Reruns, AFlakeAtBaseDoesNotHideASteadyFailureAtHead) {
    EXPECT_THAT(after_reruns("xx", "x"), ElementsAre("pre_existing GET /a"));
    EXPECT_THAT(after_reruns("x.", "xxxxx"), ElementsAre("new! GET /a"));
    EXPECT_THAT(after_reruns("x.", "xx."), ElementsAre("flaky GET /a"));
    EXPECT_THAT(after_reruns("bx", "bbbbb"), ElementsAre("new! GET /a"));
}

}  // namespace
}  // namespace specgate
