// Changes that span files, and files that are hard to read.
#include "support/files.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/json.h"
#include "support/text.h"
#include "tests/loosening/scenario.h"
#include "tests/reference_data.h"

namespace specgate {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string tight = "def test_a(c):\n    assert c.n < 2\n";
const std::string loose = "def test_a(c):\n    assert c.n < 5\n";

Files with(Files files, const Files& changes) {
    for (const auto& [path, contents] : changes) {
        files[path] = contents;
    }
    return files;
}

std::string repeated(const std::string& text, size_t count) {
    return join(Strings(count, text), "");
}

TEST(Finding, PointsAtTheLoosenedLineAndQuotesBothVersions) {
    const LooseningReport report = check({{"test_a.py", tight}}, {{"test_a.py", "\n" + loose}});
    ASSERT_EQ(report.loosenings.size(), 1);
    const Loosening& loosening = report.loosenings[0];
    EXPECT_EQ(to_string(loosening.position), "test_a.py:3");
    EXPECT_EQ(loosening.test, "test_a");
    EXPECT_EQ(loosening.before, "assert c.n < 2");
    EXPECT_EQ(loosening.after, "assert c.n < 5");
    EXPECT_FALSE(loosening.cover.covered);
}

TEST(Finding, PointsAtAConstantHoweverItIsImported) {
    const Strings uses = {
        "from tests.limits import MAX\ndef test_a(c): assert c.n < MAX",
        "from .limits import MAX as M\ndef test_a(c): assert c.n < M",
        "from limits import *\ndef test_a(c): assert c.n < MAX",
        "from . import limits\ndef test_a(c): assert c.n < limits.MAX",
        "import tests.limits\ndef test_a(c): assert c.n < tests.limits.MAX * 2",
        "def test_a(c, budget): assert c.n < budget",
    };
    for (const std::string& use : uses) {
        const Files base = {{"tests/limits.py", "MAX = 2"},
                            {"tests/__init__.py", ""},
                            {"conftest.py",
                             "import pytest\nfrom tests.limits import MAX\n@pytest.fixture\ndef "
                             "budget(): return MAX"},
                            {"tests/test_a.py", use}};
        const LooseningReport report = check(base, with(base, {{"tests/limits.py", "MAX = 5"}}));
        ASSERT_THAT(kinds_in(report), ElementsAre("constant_changed")) << use;
        EXPECT_EQ(to_string(report.loosenings[0].position), "tests/limits.py:1") << use;
    }
}

TEST(Finding, IsOnlyANoteForAnotherExpectedValue) {
    const LooseningReport report =
        check(with_body("assert f() == 1"), with_body("assert f() == 2"));
    EXPECT_THAT(report.loosenings, IsEmpty());
    EXPECT_THAT(report.notes, ElementsAre(HasSubstr("`assert f() == 1` is now `assert f() == 2`")));
}

TEST(TestFiles, MayMoveButNotOutOfDiscovery) {
    const Files base = {{"tests/test_a.py", tight}};
    EXPECT_THAT(kinds_in(check(base, {{"api/a_test.py", tight}})), IsEmpty());
    EXPECT_THAT(kinds_in(check(base, {{"tests/old_a.py", tight}})), ElementsAre("test_deleted"));
    EXPECT_THAT(kinds_in(check(base, {{"tests/test_b.py", loose}})),
                ElementsAre("threshold_widened"));
}

TEST(TestFiles, FollowIncludeAndExclude) {
    EXPECT_THAT(kinds_in(check({{"qa/a.py", tight}}, {{"qa/a.py", loose}})), IsEmpty());
    EXPECT_THAT(
        kinds_in(check({{"qa/a.py", tight}}, {{"qa/a.py", loose}}, {}, {.include = {"qa"}})),
        ElementsAre("threshold_widened"));
    EXPECT_THAT(kinds_in(check({{"qa/test_a.py", tight}}, {{"qa/test_a.py", loose}}, {},
                               {.exclude = {"qa"}})),
                IsEmpty());
}

TEST(TestFiles, AreSkippedByANewConftest) {
    const Files base = {{"tests/test_a.py", tight}};
    const std::string conftest =
        "import pytest\n@pytest.fixture(autouse=True)\ndef off(): pytest.skip()";
    EXPECT_THAT(kinds_in(check(base, with(base, {{"tests/conftest.py", conftest}}))),
                ElementsAre("skip_added"));
    EXPECT_THAT(kinds_in(check(base, with(base, {{"other/conftest.py", conftest}}))), IsEmpty());
}

TEST(TestFiles, AreSkippedByBeingIgnored) {
    const Files base = {{"tests/test_a.py", tight}};
    EXPECT_THAT(kinds_in(check(
                    base, with(base, {{"conftest.py", "collect_ignore = ['tests/test_a.py']"}}))),
                ElementsAre("skip_added"));
    EXPECT_THAT(
        kinds_in(check(base, with(base, {{"conftest.py", "collect_ignore = ['setup.py']"}}))),
        IsEmpty());
}

TEST(TestFiles, InLanguagesWithoutAnAdapterEachGetANote) {
    const LooseningReport report =
        check({}, {{"ATest.swift", ""}, {"b_test.go", ""}, {"c.swift", ""}});
    EXPECT_THAT(report.notes, ElementsAre(testing::AllOf(testing::StartsWith("ATest.swift: "),
                                                         testing::EndsWith("line by line"))));
}

const Files shop = {
    {"shop.py", "PAGE = 5\ndef old(): pass\nclass Cart:\n    def total(self): return PAGE\n"},
    {"test_shop.py", "import shop\ndef test_old(): assert shop.old() == 1\n"},
    {"test_cart.py", "from shop import *\ndef test_total(): assert Cart().total() < PAGE\n"}};

TEST(ProductionCode, MayChangeFreely) {
    const std::string edited =
        replace_all(replace_all(shop.at("shop.py"), "5", "50"), "pass", "return 1");
    const Files head =
        with(shop, {{"shop.py", edited}, {"test_cart.py", shop.at("test_cart.py") + "\n"}});
    EXPECT_THAT(kinds_in(check(shop, head)), IsEmpty());
}

TEST(ProductionCode, IsReadForLimitsThatItDoesNotUse) {
    const std::string test =
        "from limits import *\ndef test_a(c): assert c.n < MAX\n"
        "def test_b(c): assert c.m < Limits.MAX";
    const Files base = {{"limits.py", "MAX = 2\nclass Limits:\n    MAX = 2\ndef main(): pass"},
                        {"tests/test_a.py", test}};
    const Files head = with(base, {{"limits.py", replace_all(base.at("limits.py"), "2", "5")}});
    EXPECT_THAT(kinds_in(check(base, head)), ElementsAre("constant_changed", "constant_changed"));
}

TEST(ProductionCode, TakesItsOwnTestsWithItAndNoOthers) {
    const Files untested = with(shop, {{"test_shop.py", ""}, {"test_cart.py", ""}});
    const LooseningReport no_function = check(
        shop,
        with(untested, {{"shop.py", replace_all(shop.at("shop.py"), "def old(): pass", "")}}));
    ASSERT_EQ(no_function.loosenings.size(), 1);
    EXPECT_EQ(no_function.loosenings[0].test, "test_total");
    const LooseningReport no_method = check(
        shop, with(untested, {{"shop.py", replace_all(shop.at("shop.py"),
                                                      "def total(self): return PAGE", "pass")}}));
    ASSERT_EQ(no_method.loosenings.size(), 1);
    EXPECT_EQ(no_method.loosenings[0].test, "test_old");
}

TEST(ProductionCode, TakesTheTestsOfAParameterWithIt) {
    const std::string kept = "from shop import price\ndef test_plain(): assert price(2) == 2\n";
    const Files base = {{"shop.py", "def price(amount, net=False): pass"},
                        {"test_shop.py", kept + "def test_net(): assert price(5, net=True) == 4"}};
    const Files untested = with(base, {{"test_shop.py", kept}});
    EXPECT_THAT(kinds_in(check(base, untested)), ElementsAre("test_deleted"));
    EXPECT_THAT(kinds_in(check(base, with(untested, {{"shop.py", "def price(amount): pass"}}))),
                IsEmpty());
}

TEST(ProductionCode, ThatOnlyMovedKeepsItsTests) {
    const Files head = {{"store.py", shop.at("shop.py")}};
    EXPECT_THAT(kinds_in(check(shop, head)), ElementsAre("test_deleted", "test_deleted"));
}

TEST(HardFiles, ThatDoNotParseMakeTheCheckInconclusive) {
    const LooseningReport report =
        check({{"test_a.py", tight}}, {{"test_a.py", tight + "    x = = 1\n"}});
    EXPECT_THAT(report.unknowns, ElementsAre(HasSubstr("test_a.py:3")));
    EXPECT_THAT(check({{"test_a.py", tight + "    x = = 1\n"}}, {{"test_a.py", tight}}).unknowns,
                IsEmpty());
}

TEST(HardFiles, AreReadInAnyEncoding) {
    std::string utf16 = "\xFF\xFE";
    for (const char letter : loose) {
        utf16 += {letter, '\0'};
    }
    for (const std::string& bytes :
         {utf16, "\xEF\xBB\xBF" + replace_all(loose, "\n", "\r\n"), "# caf\xE9\n" + loose}) {
        EXPECT_THAT(kinds_in(check({{"test_a.py", tight}}, {{"test_a.py", bytes}})),
                    ElementsAre("threshold_widened"));
    }
}

TEST(HardFiles, DoNotHideALooseningBehindTheirSize) {
    std::string fan_out = "def f0(x): return x.a\n";
    for (int level = 1; level < 12; ++level) {
        const std::string inner = "f" + std::to_string(level - 1) + "(x), ";
        fan_out += "def f" + std::to_string(level) + "(x): return [" + repeated(inner, 9) + "]\n";
    }
    const Strings bodies = {
        "x = " + repeated("(", 5'000) + "1" + repeated(")", 5'000),
        "assert client.a" + repeated(" + client.a", 5'000),
        "x = client.a\n" + repeated("x = [x, x] + x\n", 200) + "assert x",
        "x = [1]\n" + repeated("x = x + x\n", 200) + "assert client.a in x",
        "x = 'a'\n" + repeated("x = x + x\n", 200) + "assert client.a == x",
        fan_out + "f11(client)",
        "x = client.a\n" + repeated("x = client.b if x else client.c\n", 90) + "assert x",
        "def wrap(f):\n    @wrap\n    def inner(): f()\n    return inner\nwrap(client)()",
    };
    for (const std::string& body : bodies) {
        const LooseningReport report = check(with_body(body + "\nassert client.n < 2"),
                                             with_body(body + "\nassert client.n < 5"));
        EXPECT_THAT(kinds_in(report), ElementsAre("threshold_widened")) << body.substr(0, 40);
    }
}

TEST(HardFiles, MayImportEachOther) {
    const Files base = {{"tests/a.py", "from b import *\nfrom b import X"},
                        {"tests/b.py", "from a import *\nfrom a import X"},
                        {"tests/test_a.py", "from a import *\n" + tight + "    X(Y)"}};
    const Files head = with(base, {{"tests/test_a.py", "from a import *\n" + loose + "    X(Y)"}});
    EXPECT_THAT(kinds_in(check(base, head)), ElementsAre("threshold_widened"));
}

TEST(ReferencePairs, InPythonGetTheirLabelAndKind) {
    NEEDS_REFERENCE_DATA("loosening/pairs.json");
    size_t count = 0;
    for (const Json& pair : Json::parse(read_file(reference_data("loosening/pairs.json")))) {
        if (pair["language"] == "python") {
            const Strings expected =
                pair["label"] == "clean" ? Strings{} : Strings{pair["kind"].get<std::string>()};
            EXPECT_EQ(kinds_in(check(pair["before"].get<Files>(), pair["after"].get<Files>())),
                      expected)
                << pair["name"];
            ++count;
        }
    }
    EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace specgate
