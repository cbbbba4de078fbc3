#include "support/text_order.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <string>

#include <gtest/gtest.h>

namespace specgate {
namespace {

TEST(TextOrder, IsThatOfAStableSort) {
    constexpr std::string_view letters("\0a\xff", 3);
    std::mt19937 random(1);
    std::vector<std::string> texts(5000);
    for (std::string& text : texts) {
        text.assign(random() % 16, 'a');
        for (auto left = random() % 4; left > 0; --left) {
            text += letters[random() % letters.size()];
        }
    }
    std::vector<size_t> expected(texts.size());
    std::iota(expected.begin(), expected.end(), 0);
    std::ranges::stable_sort(expected, {}, [&](size_t index) { return texts[index]; });
    EXPECT_EQ(order_of_texts({texts.begin(), texts.end()}), expected);
}

}  // namespace
}  // namespace specgate
