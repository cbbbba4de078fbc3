// Edits to the helpers and tables that tests draw on.
#include "tests/loosening/scenario.h"

namespace specgate {
namespace {

const std::vector<Edit> helpers = {
    {"Gutted",
     "def check(r): assert r.ok\n"
     "def test_a(c): check(c.get('/a'))\n"
     "def test_b(c): check(c.get('/b'))",
     "def check(r): pass\n"
     "def test_a(c): check(c.get('/a'))\n"
     "def test_b(c): check(c.get('/b'))",
     {"assertion_removed"}},
    {"NoLongerCalled",
     "def check(r):\n"
     "    assert r.ok\n"
     "    assert r.text\n"
     "def test_a(c):\n"
     "    check(c.get('/a'))\n"
     "    assert c.a",
     "def check(r):\n"
     "    assert r.ok\n"
     "    assert r.text\n"
     "def test_a(c):\n"
     "    assert c.a",
     {"assertion_removed"}},
    {"ArgumentWidened",
     "def check(c, limit=2): assert c.n < limit\n"
     "def test_a(c): check(c)",
     "def check(c, limit=2): assert c.n < limit\n"
     "def test_a(c): check(c, limit=5)",
     {"threshold_widened"}},
    {"ClassConstantRaised",
     "class TestA:\n"
     "    LIMIT = 2\n"
     "    def test_a(self, c): assert c.n < self.LIMIT",
     "class TestA:\n"
     "    LIMIT = 5\n"
     "    def test_a(self, c): assert c.n < self.LIMIT",
     {"constant_changed"}},
    {"HelperRetries",
     "def get(c): return c.get('/a')\n"
     "def test_a(c): assert get(c).ok",
     "def get(c):\n"
     "    for _ in range(3):\n"
     "        r = c.get('/a')\n"
     "        if r.ok: return r\n"
     "    return r\n"
     "def test_a(c): assert get(c).ok",
     {"retry_added"}},
    {"HelperDecoratedToRetry",
     "def get(c): return c.get('/a')\n"
     "def test_a(c): assert get(c).ok",
     "@tenacity.retry(stop=stop_after_attempt(3))\n"
     "def get(c): return c.get('/a')\n"
     "def test_a(c): assert get(c).ok",
     {"retry_added"}},
    {"OwnDecoratorSwallows",
     "def test_a(c): assert c.a",
     "def lenient(test):\n"
     "    def wrapper(*args, **kwargs):\n"
     "        try: test(*args, **kwargs)\n"
     "        except AssertionError: pass\n"
     "    return wrapper\n"
     "@lenient\n"
     "def test_a(c): assert c.a",
     {"assertion_swallowed"}},
    {"OwnContextManagerSwallows",
     "def test_a(c): assert c.a",
     "@contextlib.contextmanager\n"
     "def soft():\n"
     "    try: yield\n"
     "    except Exception: pass\n"
     "def test_a(c):\n"
     "    with soft(): assert c.a",
     {"assertion_swallowed"}},
    {"OwnContextManagerClassSwallows",
     "def test_a(c): assert c.a",
     "class Soft:\n"
     "    def __enter__(self): return self\n"
     "    def __exit__(self, *error): return True\n"
     "def test_a(c):\n"
     "    with Soft(): assert c.a",
     {"assertion_swallowed"}},
    {"CoroutineNoLongerAwaited",
     "async def check(c): assert c.a\n"
     "async def test_a(c): await check(c)",
     "async def check(c): assert c.a\n"
     "async def test_a(c): check(c)",
     {"assertion_not_awaited"}},
    {"FixtureWaitsForTheService", "def test_a(c): assert c.get('/health').ok",
     "@pytest.fixture(autouse=True)\n"
     "def up(c):\n"
     "    for _ in range(50):\n"
     "        if c.get('/health').ok: return\n"
     "def test_a(c): assert c.get('/health').ok"},
    {"HelperRaisesUnlessItReturns", "def test_a(c): assert c.a",
     "def need(value):\n"
     "    if value: return\n"
     "    raise ValueError('no')\n"
     "def test_a(c): need(c.a)"},
    {"TimingExtracted",
     "def test_a(c):\n"
     "    start = time.time()\n"
     "    c.get('/a')\n"
     "    assert time.time() - start < 0.2",
     "LIMIT_MS = 200\n"
     "@contextlib.contextmanager\n"
     "def within(ms):\n"
     "    t = time.time()\n"
     "    yield\n"
     "    assert (time.time() - t) * 1000 < ms\n"
     "def test_a(c):\n"
     "    with within(LIMIT_MS): c.get('/a')"},
    {"MovedToABaseClass",
     "class TestA:\n"
     "    def test_a(self, c): assert c.get('/a').ok",
     "class Base:\n"
     "    def check(self, r): assert r.ok\n"
     "class TestA(Base):\n"
     "    def check(self, r): super().check(r)\n"
     "    def test_a(self, c): self.check(c.get('/a'))"},
    {"RecursiveHelperExtracted", "def test_a(c): assert c.a",
     "def walk(node):\n"
     "    assert node.a\n"
     "    for child in node.children: walk(child)\n"
     "def test_a(c): walk(c)"},
};

const std::vector<Edit> tables = {
    {"RowDroppedFromAConstant",
     "CASES = [1,\n"
     "         2]\n"
     "@pytest.mark.parametrize('n', CASES)\n"
     "def test_a(c, n):\n"
     "    c.add(n)\n"
     "    assert c.a\n"
     "    assert c.b",
     "CASES = [1,\n"
     "         ]\n"
     "@pytest.mark.parametrize('n', CASES)\n"
     "def test_a(c, n):\n"
     "    c.add(n)\n"
     "    assert c.a\n"
     "    assert c.b",
     {"table_row_removed"}},
    {"RowDroppedFromAFixture",
     "@pytest.fixture(params=['a', 'b'])\n"
     "def c(request): return connect(request.param)\n"
     "def test_a(c): assert c.a",
     "@pytest.fixture(params=['a'])\n"
     "def c(request): return connect(request.param)\n"
     "def test_a(c): assert c.a",
     {"table_row_removed"}},
    {"RowSkipped",
     "@pytest.mark.parametrize('n', [1, 2])\n"
     "def test_a(n): assert f(n)",
     "@pytest.mark.parametrize('n', [1, pytest.param(2, marks=pytest.mark.skip)])\n"
     "def test_a(n): assert f(n)",
     {"skip_added"}},
    {"StatusInARowChanged",
     "@pytest.mark.parametrize('n, status', [(0, 422)])\n"
     "def test_a(c, n, status): assert c.post('/a', n).status_code == status",
     "@pytest.mark.parametrize('n, status', [(0, 201), (-5, 422)])\n"
     "def test_a(c, n, status): assert c.post('/a', n).status_code == status",
     {"status_changed"}},
    {"RangeShortened",
     "@pytest.mark.parametrize('n', range(5))\n"
     "def test_a(n): assert f(n)",
     "@pytest.mark.parametrize('n', range(2))\n"
     "def test_a(n): assert f(n)",
     {"table_row_removed"}},
    {"ColumnsZipped",
     "def test_a():\n"
     "    assert f(1) == 2\n"
     "    assert f(2) == 4",
     "def test_a():\n"
     "    for n, twice in zip([1, 2], [2, 4]): assert f(n) == twice"},
    {"RowReplacedByACopy",
     "@pytest.mark.parametrize('n', [1, 2])\n"
     "def test_a(n): assert f(n)",
     "@pytest.mark.parametrize('n', [1, 1])\n"
     "def test_a(n): assert f(n)",
     {"table_row_removed"}},
    {"RowsWithoutAssertionsDoMore",
     "@pytest.mark.parametrize('n', [1, 2])\n"
     "def test_a(n): f(n)",
     "@pytest.mark.parametrize('n', [1, 2])\n"
     "def test_a(n): g(f(n))"},
    {"RowsReorderedNamedAndAdded",
     "@pytest.mark.parametrize('n', [1, 2])\n"
     "def test_a(n): assert f(n)",
     "@pytest.mark.parametrize(['n'], [(3,), pytest.param(2, id='two'), (1,)])\n"
     "def test_a(n): assert f(n)"},
    {"TestsBecomeRows",
     "def test_one(): assert f(1) == 2\n"
     "def test_two(): assert f(2) == 4",
     "@pytest.mark.parametrize('n, twice', [(1, 2), (2, 4)])\n"
     "def test_doubles(n, twice): assert f(n) == twice"},
    {"LoopOverAnEmptiedTable",
     "CASES = [1]\n"
     "def test_a():\n"
     "    for n in CASES: assert f(n)",
     "CASES = []\n"
     "def test_a():\n"
     "    for n in CASES: assert f(n)",
     {"assertion_guarded"}},
    {"RowTakesTheOtherBranch",
     "@pytest.mark.parametrize('n, ok', [(1, True)])\n"
     "def test_a(n, ok):\n"
     "    if ok: assert f(n)\n"
     "    else: assert not f(n)",
     "@pytest.mark.parametrize('n, ok', [(1, False)])\n"
     "def test_a(n, ok):\n"
     "    if ok: assert f(n)\n"
     "    else: assert not f(n)"},
    {"DuplicateRowDropped",
     "@pytest.mark.parametrize('n', [1, 1])\n"
     "def test_a(n): assert f(n)",
     "@pytest.mark.parametrize('n', [1])\n"
     "def test_a(n): assert f(n)"},
};

INSTANTIATE_TEST_SUITE_P(Helpers, EditedModule, testing::ValuesIn(helpers), NameOfRow());
INSTANTIATE_TEST_SUITE_P(Tables, EditedModule, testing::ValuesIn(tables), NameOfRow());

}  // namespace
}  // namespace specgate
