// What the report says about tests that are gone, and about the number of assertions.
#include <gtest/gtest.h>

#include "tests/loosening/scenario.h"

namespace specgate {
namespace {

const std::string both = "def test_a(c):\n    assert c.x() == 1\n    assert c.y() == 2\n";

Strings successors_in(const DepartedTest& test) {
    Strings names;
    for (const TestName& successor : test.successors) {
        names.push_back(successor.name);
    }
    return names;
}

TEST(DepartedTests, NameWhatATestWasSplitInto) {
    const LooseningReport report =
        check(with_module(both), with_module("def test_x(c): assert c.x() == 1\n"
                                             "def test_y(c): assert c.y() == 2"));
    ASSERT_EQ(report.departed_tests.size(), 1);
    EXPECT_EQ(report.departed_tests[0].before.name, "test_a");
    EXPECT_EQ(successors_in(report.departed_tests[0]), (Strings{"test_x", "test_y"}));
}

TEST(DepartedTests, TellADeletedTestFromOneThatWentWithItsCode) {
    Files base = with_module("from shop import old\ndef test_old(): assert old() == 1\n" + both);
    base["shop.py"] = "def old(): return 1\n";
    const LooseningReport report = check(base, {{"shop.py", ""}});
    ASSERT_EQ(report.departed_tests.size(), 2);
    EXPECT_TRUE(report.departed_tests[0].went_with_its_code);
    EXPECT_FALSE(report.departed_tests[1].went_with_its_code);
    EXPECT_EQ(successors_in(report.departed_tests[1]), Strings{});
}

TEST(AssertionCounts, CountALoopsAssertionOnce) {
    const LooseningReport report = check(
        with_module(both), with_module(both + "    for n in (1, 2, 3):\n        assert c.z(n)"));
    EXPECT_EQ(report.assertions.before, 2);
    EXPECT_EQ(report.assertions.after, 3);
    EXPECT_TRUE(report.departed_tests.empty());
}

}  // namespace
}  // namespace specgate
