// Holds implication against brute force, on random conditions about two numbers.
#include "assertions/model/implication.h"

#include <functional>
#include <random>

#include <gtest/gtest.h>

#include "assertions/model/folding.h"
#include "assertions/model/normal_form.h"

namespace specgate {
namespace {

// A condition as a term, as text, and as code that shares nothing with the check.
struct Condition {
    Term term;
    std::string text;
    std::function<bool(double x, double y)> holds;
};

const std::vector<std::pair<std::string, std::function<bool(double, double)>>> comparisons = {
    {"<", std::less()},           {"<=", std::less_equal()}, {">", std::greater()},
    {">=", std::greater_equal()}, {"==", std::equal_to()},   {"!=", std::not_equal_to()},
};

class Generator {
public:
    explicit Generator(int variables) : variables_(variables) {}

    Condition condition(int depth) {
        const int shape = depth == 0 ? 0 : pick(4);
        if (shape == 0) {
            return comparison();
        }
        const Condition left = condition(depth - 1);
        if (shape == 1) {
            return {fold("not", {left.term}), "not (" + left.text + ")",
                    [=](double x, double y) { return !left.holds(x, y); }};
        }
        const Condition right = condition(depth - 1);
        const std::string symbol = shape == 2 ? "and" : "or";
        return {fold(symbol, {left.term, right.term}),
                "(" + left.text + ") " + symbol + " (" + right.text + ")", [=](double x, double y) {
                    return shape == 2 ? left.holds(x, y) && right.holds(x, y)
                                      : left.holds(x, y) || right.holds(x, y);
                }};
    }

private:
    int pick(int count) { return static_cast<int>(random_() % count); }

    // `scale * x < limit`, or the other way round.
    Condition comparison() {
        const auto& row = comparisons[pick(6)];
        const bool is_x = pick(variables_) == 0;
        const bool is_flipped = pick(2) == 0;
        const int scale = std::vector{1, 2, -1}[pick(3)];
        const int limit = pick(7) - 3;
        const Term measured = fold("*", {make_number(scale), make_name(is_x ? "x" : "y")});
        const Terms sides =
            is_flipped ? Terms{make_number(limit), measured} : Terms{measured, make_number(limit)};
        const std::string text = std::to_string(scale) + (is_x ? "x " : "y ") +
                                 (is_flipped ? "flipped " : "") + row.first + " " +
                                 std::to_string(limit);
        return {fold(row.first, sides), text, [=](double x, double y) {
                    const double value = scale * (is_x ? x : y);
                    return is_flipped ? row.second(limit, value) : row.second(value, limit);
                }};
    }

    int variables_;
    std::mt19937 random_{7};
};

// Every limit is a multiple of a half, so steps of a quarter meet every case.
bool implies_by_brute_force(const Condition& strong, const Condition& weak) {
    for (int x = -14; x <= 14; ++x) {
        for (int y = -14; y <= 14; ++y) {
            if (strong.holds(x / 4.0, y / 4.0) && !weak.holds(x / 4.0, y / 4.0)) {
                return false;
            }
        }
    }
    return true;
}

TEST(Implication, IsExactOnOneNumber) {
    Generator generator(1);
    for (int round = 0; round < 2'000; ++round) {
        const Condition strong = generator.condition(2);
        const Condition weak = generator.condition(2);
        ASSERT_EQ(implies(claim_of(strong.term), claim_of(weak.term)),
                  implies_by_brute_force(strong, weak))
            << strong.text << "  implies  " << weak.text;
    }
}

TEST(Implication, IsNeverClaimedWronglyOnTwoNumbers) {
    Generator generator(2);
    int claimed = 0;
    for (int round = 0; round < 2'000; ++round) {
        const Condition strong = generator.condition(3);
        const Condition weak = generator.condition(3);
        if (implies(claim_of(strong.term), claim_of(weak.term))) {
            ++claimed;
            ASSERT_TRUE(implies_by_brute_force(strong, weak))
                << strong.text << "  implies  " << weak.text;
        }
    }
    EXPECT_GT(claimed, 100);
}

}  // namespace
}  // namespace specgate
