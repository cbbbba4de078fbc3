#include <gmock/gmock.h>

#include "contracts/checks/judge.h"
#include "tests/written_spec.h"

namespace specgate {
namespace {

const Expectation boundary{.place = "n", .point = "n is 9", .is_described = true};
const Expectation invalid{.aim = Aim::refusal, .keyword = "maximum", .place = "query n"};
const Expectation denied{.aim = Aim::denial, .keyword = "missing-credentials"};
const ControlOutcome works{true};
const ControlOutcome fails{false};

// The first violation's id; else "skipped" or "passed".
std::string outcome(const Expectation& expected, const HttpResponse& response,
                    const ControlOutcome& control,
                    const std::string& statuses = "200: {}, 400: {}, 401: {}, 404: {}, 409: {}") {
    const Api api = api_with("responses: {" + statuses + "}");
    const Judgement judgement =
        judge(api.operations[0], expected, response, [&] { return control; });
    if (!judgement.violations.empty()) {
        return text_of(judgement.violations[0].id);
    }
    return judgement.doubt.empty() ? "passed" : "skipped";
}

TEST(Fairness, ARefusalCountsOnlyIfTheControlWorksAndTheValueIsDescribed) {
    EXPECT_EQ(outcome(boundary, {400}, works), "refused 400 n");
    EXPECT_EQ(outcome(boundary, {400}, fails), "skipped");
    EXPECT_EQ(outcome({.point = "it has a voucher"}, {400}, works), "skipped");
}

TEST(Fairness, StateAndNamedDoubtsExplainARefusalEvenSo) {
    EXPECT_EQ(outcome(boundary, {409}, works), "skipped");
    EXPECT_EQ(outcome(boundary, {404}, works), "skipped");
    EXPECT_EQ(outcome(boundary, {400, {}, "that seat is already taken"}, works), "skipped");
    Expectation branch = boundary;
    branch.doubts = {"cardNumber"};
    EXPECT_EQ(outcome(branch, {400, {}, "bad card_number"}, works), "skipped");
    EXPECT_EQ(outcome(branch, {400, {}, "no cards here"}, works), "refused 400 n");
}

TEST(Fairness, AnOptionalInputThatIsNeededIsNamed) {
    EXPECT_EQ(outcome({}, {400}, {true, "body.note"}), "refused 400 body.note");
    EXPECT_EQ(outcome({}, {400}, works), "skipped");
}

TEST(Fairness, AnInvalidRequestPassesOnlyIfItsControlWorks) {
    EXPECT_EQ(outcome(invalid, {400}, works), "passed");
    EXPECT_EQ(outcome(invalid, {400}, fails), "skipped");
    EXPECT_EQ(outcome(invalid, {200}, fails), "accepted-maximum 200 query n");
    EXPECT_EQ(outcome(invalid, {422}, works), "undocumented-status 422");
    EXPECT_EQ(outcome(invalid, {500}, works), "server-error 500");
}

TEST(Fairness, A401NeedsNoDocumentingUnlessTheSpecNamesAnother) {
    EXPECT_EQ(outcome(denied, {401}, fails, "200: {}"), "passed");
    EXPECT_EQ(outcome(denied, {403}, works), "undocumented-status 403");
    EXPECT_EQ(outcome(denied, {404}, works), "passed");
    EXPECT_EQ(outcome(denied, {404}, fails), "skipped");
}

TEST(Fairness, AnUnknownIdPassesOnlyBesideAKnownOne) {
    EXPECT_EQ(outcome({Aim::absence}, {404}, works), "passed");
    EXPECT_EQ(outcome({Aim::absence}, {404}, fails), "skipped");
    EXPECT_EQ(outcome({Aim::absence}, {200}, works), "passed");
}

TEST(Fairness, ANamedExampleGetsItsResponsesStatus) {
    EXPECT_EQ(outcome({.statuses = {"201"}}, {200}, works, "200: {}, 201: {}"),
              "example-status 200");
    EXPECT_EQ(outcome({.aim = Aim::error, .statuses = {"404"}}, {404}, fails), "passed");
    EXPECT_EQ(outcome({.aim = Aim::error, .statuses = {"404"}}, {200}, fails),
              "example-status 200");
    EXPECT_EQ(outcome({.aim = Aim::error, .statuses = {"409"}}, {200}, fails), "skipped");
}

}  // namespace
}  // namespace specgate
