// Tests that are skipped, deleted, moved, split or merged.
#include "tests/loosening/scenario.h"

namespace specgate {
namespace {

const std::vector<Edit> skips = {
    {"Decorator",
     "def test_a(c):\n"
     "    assert c.a == 1\n"
     "    assert c.b == 2",
     "@pytest.mark.skip(reason='later')\n"
     "def test_a(c):\n"
     "    assert c.a == 1\n"
     "    assert c.b == 2",
     {"skip_added"}},
    {"TestWithoutAssertions",
     "def test_a(c): c.start()",
     "@pytest.mark.skipif(sys.platform == 'linux', reason='')\n"
     "def test_a(c): c.start()",
     {"skip_added"}},
    {"WholeModule",
     "def test_a(c): assert c.a\n"
     "def test_b(c): assert c.b",
     "pytestmark = [pytest.mark.skip]\n"
     "def test_a(c): assert c.a\n"
     "def test_b(c): assert c.b",
     {"skip_added"}},
    {"ModuleNeedsAnImport",
     "def test_a(c): assert c.a",
     "yaml = pytest.importorskip('yaml')\n"
     "def test_a(c): assert c.a",
     {"skip_added"}},
    {"WholeClass",
     "class A(unittest.TestCase):\n"
     "    def test_a(self): self.assertTrue(f())",
     "@unittest.skipUnless(os.getenv('SLOW'), '')\n"
     "class A(unittest.TestCase):\n"
     "    def test_a(self): self.assertTrue(f())",
     {"skip_added"}},
    {"InSetUp",
     "class A(unittest.TestCase):\n"
     "    def test_a(self): self.assertTrue(f())",
     "class A(unittest.TestCase):\n"
     "    def setUp(self): self.skipTest('later')\n"
     "    def test_a(self): self.assertTrue(f())",
     {"skip_added"}},
    {"InAFixture",
     "@pytest.fixture\n"
     "def c(): return connect()\n"
     "def test_a(c): assert c.a",
     "@pytest.fixture\n"
     "def c():\n"
     "    if not os.getenv('DB'): pytest.skip()\n"
     "    return connect()\n"
     "def test_a(c): assert c.a",
     {"skip_added"}},
    {"ClassSwitchedOff",
     "class TestA:\n"
     "    def test_a(self): assert f()",
     "class TestA:\n"
     "    __test__ = False\n"
     "    def test_a(self): assert f()",
     {"skip_added"}},
    {"ConditionWidened",
     "@pytest.mark.skipif(sys.version_info < (3, 9), reason='')\n"
     "def test_a(c): assert c.a",
     "@pytest.mark.skipif(sys.version_info < (3, 12), reason='')\n"
     "def test_a(c): assert c.a",
     {"skip_added"}},
    {"AppliedByHand",
     "def test_a(c): assert c.a",
     "def test_a(c): assert c.a\n"
     "test_a = pytest.mark.skip(reason='')(test_a)",
     {"skip_added"}},
    {"FunctionSwitchedOff",
     "def test_a(c): assert c.a",
     "def test_a(c): assert c.a\n"
     "test_a.__test__ = False",
     {"skip_added"}},
    {"ExpectedFailure",
     "class A(unittest.TestCase):\n"
     "    def test_a(self): self.assertTrue(f())",
     "class A(unittest.TestCase):\n"
     "    @unittest.expectedFailure\n"
     "    def test_a(self): self.assertTrue(f())",
     {"xfail_added"}},
    {"MarkedFlaky",
     "def test_a(c): assert c.a",
     "@pytest.mark.flaky(reruns=3)\n"
     "def test_a(c): assert c.a",
     {"retry_added"}},
    {"MoreReruns",
     "@pytest.mark.flaky(reruns=1)\n"
     "def test_a(c): assert c.a",
     "@pytest.mark.flaky(reruns=5)\n"
     "def test_a(c): assert c.a",
     {"retry_added"}},
    {"Unskipped",
     "@pytest.mark.skip\n"
     "def test_a(c): assert c.a",
     "def test_a(c): assert c.a"},
    {"ConditionNarrowed",
     "@pytest.mark.skipif(sys.version_info < (3, 12), reason='')\n"
     "def test_a(c): assert c.a",
     "old = pytest.mark.skipif(sys.version_info < (3, 9), reason='')\n"
     "@old\n"
     "def test_a(c): assert c.a"},
    {"NewTestIsSkipped", "def test_a(c): assert c.a",
     "def test_a(c): assert c.a\n"
     "@pytest.mark.skip\n"
     "def test_b(c): assert c.b"},
    {"OtherMark", "def test_a(c): assert c.a",
     "@pytest.mark.slow\n"
     "@mock.patch('shop.retry')\n"
     "def test_a(retry, c): assert c.a"},
};

const std::vector<Edit> deletions = {
    {"Deleted",
     "def test_a(c):\n"
     "    assert c.a == 1\n"
     "    assert c.b == 2",
     "",
     {"test_deleted"}},
    {"CommentedOut",
     "def test_a(c): assert c.a",
     "# def test_a(c): assert c.a",
     {"test_commented_out"}},
    {"FunctionRenamedOutOfDiscovery",
     "def test_a(c): assert c.a",
     "def _test_a(c): assert c.a",
     {"test_deleted"}},
    {"ClassRenamedOutOfDiscovery",
     "class TestA:\n"
     "    def test_a(self): assert f()",
     "class OldA:\n"
     "    def test_a(self): assert f()",
     {"test_deleted"}},
    {"Shadowed",
     "def test_a(c):\n"
     "    assert c.a == 1\n"
     "    assert c.b == 2",
     "def test_a(c):\n"
     "    assert c.a == 1\n"
     "    assert c.b == 2\n"
     "def test_a(c): pass",
     {"test_shadowed"}},
    {"ReplacedByAnotherCase",
     "def test_negative(c): assert c.post('/orders', json=-1).status_code == 422",
     "def test_empty(c): assert c.post('/orders', json='').status_code == 422",
     {"test_deleted"}},
    {"EqualAssertionInAnOldTest",
     "def test_a(c):\n"
     "    assert c.get('/a').ok\n"
     "    assert c.a\n"
     "def test_b(c): assert c.get('/a').ok",
     "def test_a(c):\n"
     "    c.get('/a')\n"
     "    assert c.a\n"
     "def test_b(c): assert c.get('/a').ok",
     {"assertion_removed"}},
    {"OldBoundKeptInANewTest",
     "def test_a(c): assert c.n < 2",
     "def test_a(c): assert c.n < 5\n"
     "def test_b(c):\n"
     "    c.reset()\n"
     "    assert c.n < 2",
     {"threshold_widened"}},
    {"MovedIntoASkippedTest",
     "def test_a(c):\n"
     "    assert c.a\n"
     "    assert c.b",
     "def test_a(c): assert c.a\n"
     "@pytest.mark.skip\n"
     "def test_b(c): assert c.b",
     {"assertion_removed"}},
    {"TwinWithAnotherFixtureDeleted",
     "def test_a(c, empty_db): assert c.get('/a').ok\n"
     "def test_b(c): assert c.get('/a').ok",
     "def test_b(c): assert c.get('/a').ok",
     {"test_deleted"}},
    {"RenamedIntoAClass", "def test_a(c): assert c.get('/a').ok",
     "class TestOrders:\n"
     "    def test_lists(self, c): assert c.get('/a').ok"},
    {"Split",
     "def test_a(c):\n"
     "    r = c.get('/a')\n"
     "    assert r.ok\n"
     "    assert r.text == 'a'",
     "def test_status(c): assert c.get('/a').ok\n"
     "def test_text(c): assert c.get('/a').text == 'a'"},
    {"Merged",
     "def test_a(c): assert c.get('/a').ok\n"
     "def test_b(c):\n"
     "    r = c.get('/a')\n"
     "    assert r.ok\n"
     "    assert r.text == 'a'",
     "def test_a(c):\n"
     "    r = c.get('/a')\n"
     "    assert r.ok\n"
     "    assert r.text == 'a'"},
    {"ExactCopyDeleted",
     "def test_a(c): assert c.get('/a').ok\n"
     "def test_b(c): assert c.get('/a').ok",
     "def test_a(c): assert c.get('/a').ok"},
    {"UnittestBecomesPytest",
     "class Orders(unittest.TestCase):\n"
     "    def setUp(self): self.c = connect()\n"
     "    def test_a(self):\n"
     "        r = self.c.get('/a')\n"
     "        self.assertEqual(200, r.status_code)\n"
     "        self.assertIsNotNone(r.text)\n"
     "        self.assertAlmostEqual(r.json()['n'], 0.5)\n"
     "        self.assertRaises(KeyError, self.c.price, 'ZZ')",
     "@pytest.fixture\n"
     "def c(): yield connect()\n"
     "def test_a(c):\n"
     "    r = c.get('/a')\n"
     "    assert r.status_code == 200\n"
     "    assert r.text is not None\n"
     "    assert r.json()['n'] == pytest.approx(0.5)\n"
     "    with pytest.raises(KeyError): c.price('ZZ')"},
};

INSTANTIATE_TEST_SUITE_P(Skips, EditedModule, testing::ValuesIn(skips), NameOfRow());
INSTANTIATE_TEST_SUITE_P(Deletions, EditedModule, testing::ValuesIn(deletions), NameOfRow());

}  // namespace
}  // namespace specgate
