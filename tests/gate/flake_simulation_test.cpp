// A seeded simulation of a flaky suite, through the gate's own reruns and comparison.
#include <iostream>
#include <random>

#include <gtest/gtest.h>

#include "gate/verdict/decide.h"
#include "tests/gate/whole_sides.h"

namespace specgate {
namespace {

Verdict verdict_on(BothSides sides) {
    return decide({.runs = RunEvidence{std::move(sides)}}, Policy());
}

constexpr int test_count = 500;
constexpr int flaky_count = 20;  // The first of them.
constexpr double flake_chance = 0.02;
constexpr int change_count = 1000;
constexpr int nothing = -1;

class FlakySuite {
public:
    FlakySuite() {
        for (int number = 0; number < test_count; ++number) {
            green_.results.push_back({.id = id_of(number),
                                      .source = "unit",
                                      .status = Status::passed,
                                      .is_suite_test = true});
        }
    }

    static std::string id_of(int number) { return "t" + std::to_string(1000 + number); }

    RunRecord run(int broken) {
        RunRecord record = green_;
        for (int number = 0; number < test_count; ++number) {
            if (number == broken || (number < flaky_count && flakes_(random_))) {
                record.results[number].status = Status::failed;
                record.results[number].violations = {Violation{{Rule::test_failed}}};
            }
        }
        return record;
    }

    // The change edits one test, and breaks one or nothing.
    Verdict gate(int edited, int broken) {
        BothSides sides = run_sides(
            {.open_base = side(nothing),
             .open_head = side(broken),
             .annotate = [&](BothSides& both) { both.head.results[edited].is_edited = true; }});
        return verdict_on(std::move(sides));
    }

private:
    OpenChosenSide side(int broken) {
        return always_whole([this, broken] { return [this, broken] { return run(broken); }; });
    }

    RunRecord green_{.sources = {{.name = "unit", .is_suite = true}}};
    std::mt19937 random_{1};
    std::bernoulli_distribution flakes_{flake_chance};
};

TEST(FlakeSimulation, UnderOnePercentOfHonestChangesAreBlocked) {
    FlakySuite suite;
    int blocked = 0;
    int blocked_without_reruns = 0;
    for (int change = 0; change < change_count; ++change) {
        blocked += outcome_of(suite.gate(change % test_count, nothing)) == Outcome::pass ? 0 : 1;
        const Verdict naive = verdict_on({suite.run(nothing), suite.run(nothing)});
        blocked_without_reruns += outcome_of(naive) == Outcome::pass ? 0 : 1;
    }
    std::cout << "blocked: " << blocked << "; without reruns: " << blocked_without_reruns << '\n';
    EXPECT_LT(blocked, change_count / 100);
    EXPECT_GE(blocked_without_reruns, change_count / 4);
}

// Every other one is in a flaky test, whose chance failure at base could hide it.
TEST(FlakeSimulation, EverySteadyRegressionIsBlockedByName) {
    FlakySuite suite;
    for (int change = 0; change < change_count; ++change) {
        const int broken = (change / 2) % (change % 2 == 0 ? flaky_count : test_count);
        const Verdict verdict = suite.gate(test_count - 1, broken);
        bool is_named = false;
        for (const Finding* finding : findings_in(verdict, Bucket::new_failure)) {
            is_named =
                is_named || (finding->blocks && finding->result.id == FlakySuite::id_of(broken));
        }
        EXPECT_TRUE(is_named) << "change " << change;
    }
}

// A red test whose message holds one of a few values by chance, as the order of a small set does.
OpenChosenSide noisy_side(const std::string& words, int values, std::mt19937& random) {
    auto run = [words, values, &random] {
        const Result red{.id = "red",
                         .source = "unit",
                         .status = Status::failed,
                         .violations = {Violation{{Rule::test_failed}}},
                         .is_suite_test = true,
                         .signatures = {{words + " " + std::to_string(random() % values)}}};
        return RunRecord{.sources = {{.name = "unit", .is_suite = true}}, .results = {red}};
    };
    return always_whole([run] { return run; });
}

int count_blocked(const std::string& words_at_head, int values, int changes) {
    std::mt19937 random(values);
    int blocked = 0;
    for (int change = 0; change < changes; ++change) {
        BothSides sides = run_sides({.open_base = noisy_side("got", values, random),
                                     .open_head = noisy_side(words_at_head, values, random)});
        blocked += outcome_of(verdict_on(std::move(sides))) == Outcome::pass ? 0 : 1;
    }
    return blocked;
}

TEST(FlakeSimulation, NoiseInAnOldFailureIsLearntAndHidesNoChange) {
    for (const int values : {2, 3, 6, 1000}) {
        EXPECT_LT(count_blocked("got", values, change_count), change_count * 2 / 100) << values;
        EXPECT_EQ(count_blocked("lost", values, 20), 20) << values;
    }
}

}  // namespace
}  // namespace specgate
