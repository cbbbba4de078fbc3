#include "gate/runs/test_identity.h"

#include <gtest/gtest.h>

namespace specgate {
namespace {

struct NamingCase {
    TestName test;
    std::string own_id;
    std::string parameters;
    std::string other_id;  // Of a test that looks much like it.
};

TEST(TestIdentity, ATestIsFoundUnderItsRunnersNameAndNoOther) {
    const std::vector<NamingCase> cases{
        {{"tests/test_a.py", "TestCart", "test_add"},
         "tests.test_a.TestCart :: test_add[1]",
         "[1]",
         "tests.test_b.TestCart :: test_add[1]"},
        {{"test_a.py", "", "test_add"}, "test_a :: test_add", "", "test_a :: test_add_two"},
        {{"cart/a_test.go", "", "TestAdd"},
         "shop/cart :: TestAdd/empty",
         "/empty",
         "shop/till :: TestAdd"},
        {{"a_test.go", "TestAdd", "no items"},
         "shop :: TestAdd/no_items",
         "",
         "shop :: TestPay/no_items"},
        {{"a.test.js", "cart", "adds"}, "cart :: adds", "", "cart :: never adds"},
        {{"a.test.js", "the cart", "adds"}, "the cart adds", "", "the cart adds twice"},
        {{"a.test.js", "cart", "adds %i of $item.name"},
         "cart adds 2 of tea",
         "cart adds 2 of tea",
         "cart drops 2 of tea"},
        {{"CartTest.java", "CartTest", "adds"},
         "shop.CartTest :: adds(int)[2]",
         "(int)[2]",
         "shop.TillTest :: adds"},
        {{"CartTests.cs", "CartTests", "Adds"},
         "Shop.CartTests.Adds(n: 3)",
         "(n: 3)",
         "Shop.CartTests.AddsAll"},
        {{"a_test.cpp", "Cart", "Adds"}, "All/Cart :: Adds/0", "/0", "Till :: Adds"},
        {{"a_test.cpp", "Cart", "Adds"}, "Cart.Adds", "", "Carts.Adds"},
        {{"src/cart.rs", "tests", "adds"},
         "shop :: cart::tests::adds",
         "",
         "shop :: till::tests::adds"}};
    for (const NamingCase& naming : cases) {
        const auto found =
            instances_of(naming.test, {{.id = naming.other_id}, {.id = naming.own_id}});
        ASSERT_EQ(found.size(), 1U) << naming.own_id;
        EXPECT_EQ(found[0].index, 1U) << naming.own_id;
        EXPECT_EQ(found[0].parameters, naming.parameters) << naming.own_id;
    }
}

}  // namespace
}  // namespace specgate
