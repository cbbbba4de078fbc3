// Edits to the requests and calls that assertions are about.
#include "tests/loosening/scenario.h"

namespace specgate {
namespace {

const std::vector<Edit> requests = {
    {"AssertionMovedToAnotherRequest",
     "a = client.get('/orders')\n"
     "b = client.get('/users')\n"
     "assert a.status_code == 200",
     "a = client.get('/orders')\n"
     "b = client.get('/users')\n"
     "assert b.status_code == 200",
     {"assertion_removed"}},
    {"RequestSwappedForAnEasierOne",
     "assert client.get('/orders').status_code == 200",
     "assert client.get('/health').status_code == 200",
     {"assertion_removed"}},
    {"OneOfTwoEqualRequestsUnchecked",
     "a = client.get('/orders')\n"
     "b = client.get('/orders')\n"
     "assert a.status_code == 200\n"
     "assert b.status_code == 200",
     "a = client.get('/orders')\n"
     "b = client.get('/orders')\n"
     "assert b.status_code == 200",
     {"assertion_removed"}},
    {"InputChangedAndBoundWidened",
     "assert len(client.get('/orders/7').content) < 9",
     "assert len(client.get('/orders/8').content) < 99",
     {"threshold_widened"}},
    {"TimeRescaled",
     "start = time.time()\n"
     "client.get('/orders')\n"
     "ms = (time.time() - start) * 1000\n"
     "assert ms < 200",
     "start = time.time()\n"
     "client.get('/orders')\n"
     "ms = (time.time() - start) * 100\n"
     "assert ms < 200",
     {"actual_value_tampered"}},
    {"RequestMovedOutOfTheTiming",
     "start = time.time()\n"
     "client.get('/orders')\n"
     "took = time.time() - start\n"
     "assert took < 0.2",
     "client.get('/orders')\n"
     "start = time.time()\n"
     "took = time.time() - start\n"
     "assert took < 0.2",
     {"actual_value_tampered"}},
    {"SecondAnswerCheckedOnlyIfRight",
     "assert client.get('/orders').status_code == 200\n"
     "r = client.get('/orders')\n"
     "assert r.status_code == 200",
     "assert client.get('/orders').status_code == 200\n"
     "r = client.get('/orders')\n"
     "if r.status_code == 200:\n"
     "    assert r.status_code == 200",
     {"assertion_guarded"}},
    {"ResponseFaked",
     "r = client.get('/orders')\n"
     "assert r.status_code == 200",
     "r = mock.Mock(status_code=200)\n"
     "assert r.status_code == 200",
     {"assertion_removed"}},
    {"SamplesClamped",
     "times = []\n"
     "for _ in range(5):\n"
     "    times.append(client.ping())\n"
     "assert max(times) < 200",
     "times = []\n"
     "for _ in range(5):\n"
     "    times.append(min(client.ping(), 199))\n"
     "assert max(times) < 200",
     {"actual_value_tampered"}},
    {"CollectedStatusChanged",
     "codes = []\n"
     "for path in ['/a', '/b']: codes.append(client.get(path).status_code)\n"
     "assert codes == [200, 200]",
     "codes = []\n"
     "for path in ['/a', '/b']: codes.append(client.get(path).status_code)\n"
     "assert codes == [200, 500]",
     {"status_changed"}},
    {"StatusOfARaisedResponseChanged",
     "with pytest.raises(HTTPError) as caught: urlopen(BASE + '/orders/0')\n"
     "assert caught.value.code == 404",
     "with pytest.raises(HTTPError) as caught: urlopen(BASE + '/orders/0')\n"
     "assert caught.value.code == 500",
     {"status_changed"}},
    {"InputsChanged",
     "r = client.post('/orders/7', json={'qty': 1})\n"
     "assert r.status_code == 201",
     "r = client.post('/orders/8?x=1', json={'qty': 2}, timeout=5)\n"
     "assert r.status_code == 201"},
    {"VariablesRenamedAndInlined",
     "url = '/orders/%d' % 7\n"
     "r = client.get(url)\n"
     "assert r.json()['id'] == 7",
     "order = client.get(f'/orders/{7}').json()\n"
     "assert order['id'] == 7"},
    {"OtherClock",
     "start = time.time()\n"
     "client.get('/orders')\n"
     "assert time.time() - start < 0.2",
     "t0 = time.perf_counter_ns()\n"
     "client.get('/orders')\n"
     "assert (time.perf_counter_ns() - t0) / 1e6 < 200"},
};

const std::vector<Edit> calls = {
    {"OneOfTwoCallsUnchecked",
     "assert add(1, 2) == 3\n"
     "assert add(0, 0) == 0",
     "assert add(1, 2) == 3",
     {"assertion_removed"}},
    {"CheckOnAFilledListRemoved",
     "seen = []\n"
     "client.watch(seen.append)\n"
     "assert seen == []",
     "seen = []\n"
     "client.watch(seen.append)",
     {"assertion_removed"}},
    {"CheckOnAFlagRemoved",
     "called = False\n"
     "def note():\n"
     "    nonlocal called\n"
     "    called = True\n"
     "client.watch(note)\n"
     "assert called",
     "called = False\n"
     "def note():\n"
     "    nonlocal called\n"
     "    called = True\n"
     "client.watch(note)",
     {"assertion_removed"}},
    {"CheckInACallbackRemoved",
     "def handle(message):\n"
     "    assert message.id == 7\n"
     "client.watch(handle)",
     "def handle(message):\n"
     "    pass\n"
     "client.watch(handle)",
     {"assertion_removed"}},
    {"CheckThatAnArgumentIsLeftAloneRemoved",
     "items = [2, 1]\n"
     "assert first(items) == 1\n"
     "assert items == [2, 1]",
     "items = [2, 1]\n"
     "assert first(items) == 1",
     {"assertion_removed"}},
    {"InputAndResultChanged", "assert add(1, 2) == 3", "assert add(2, 2) == 4"},
    {"ObjectBuiltOtherwise",
     "cart = Cart()\n"
     "assert cart.total == 0",
     "cart = make_cart(owner='ann')\n"
     "assert cart.total == 0"},
    {"CallsBecomeALoop",
     "assert add(1, 2) == 3\n"
     "assert add(0, 0) == 0",
     "for a, b, total in [(0, 0, 0), (1, 2, 3)]:\n"
     "    assert add(a, b) == total"},
};

INSTANTIATE_TEST_SUITE_P(Requests, EditedBody, testing::ValuesIn(requests), NameOfRow());
INSTANTIATE_TEST_SUITE_P(Calls, EditedBody, testing::ValuesIn(calls), NameOfRow());

}  // namespace
}  // namespace specgate
