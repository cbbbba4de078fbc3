#include "contracts/checks/rules.h"

#include <random>

#include <gmock/gmock.h>

#include "support/files.h"

namespace specgate {
namespace {

std::vector<ViolationId> one_of_each_rule() {
    std::vector<ViolationId> ids;
    for (int number = 0; number < static_cast<int>(Rule::other); ++number) {
        const auto rule = static_cast<Rule>(number);
        ids.push_back({.rule = rule, .keyword = cause_of(rule) == Cause::keyword ? "KEYWORD" : ""});
    }
    return ids;
}

TEST(Rules, TheManualHasEachRule) {
    const std::string page = read_file(SPECGATE_SOURCE_DIR "/docs/reference/violations.md");
    for (const ViolationId& id : one_of_each_rule()) {
        EXPECT_THAT(page, testing::HasSubstr("`" + rule_name_of(id) + "`"));
    }
}

TEST(Rules, AnIdIsReadBackAsItWasWritten) {
    for (ViolationId id : one_of_each_rule()) {
        EXPECT_EQ(read_violation_id(text_of(id)), id) << text_of(id);
        id.status = 200;
        id.place = "query 404 limit";
        EXPECT_EQ(read_violation_id(text_of(id)), id) << text_of(id);
    }
}

TEST(Rules, AnyIdInARecordKeepsItsText) {
    const std::vector<std::string> words{"body-", "body-type", "refused", "refused-twice", "new",
                                         "200",   "007",       "2000",    "/a/*",          "é"};
    std::mt19937 random(16);
    for (int round = 0; round < 1000; ++round) {
        std::string text = words[random() % words.size()];
        for (size_t more = random() % 4; more > 0; --more) {
            text += " " + words[random() % words.size()];
        }
        EXPECT_EQ(text_of(read_violation_id(text)), text);
    }
}

}  // namespace
}  // namespace specgate
