// Which changes to a spec cover which loosenings.
#include <gtest/gtest.h>

#include "specs/model/api.h"
#include "support/text.h"
#include "tests/loosening/scenario.h"

namespace specgate {
namespace {

// "GET /orders 200 404 300ms": an operation, its statuses and its latency budget.
Operation operation_from(const std::string& description, int line) {
    const Strings words = split(description, ' ');
    Operation operation{.method = words[0], .path = words[1], .position = {"openapi.yaml", line}};
    for (size_t index = 2; index < words.size(); ++index) {
        const Position position{"openapi.yaml", line + static_cast<int>(index)};
        if (words[index].ends_with("ms")) {
            operation.latency = {std::stod(words[index]), position};
        } else {
            operation.responses.push_back({.status = words[index], .position = position});
        }
    }
    return operation;
}

Api api_from(const Strings& descriptions) {
    Api api{.base_path = "/api/v2"};
    for (const std::string& description : descriptions) {
        const int line = 10 * static_cast<int>(api.operations.size() + 1);
        api.operations.push_back(operation_from(description, line));
    }
    return api;
}

const Strings orders_api = {"GET /orders 200 200ms", "POST /orders 201 422",
                            "GET /orders/{id} 200 404 200ms", "GET /orders/latest 200 200ms"};

// The orders API with one operation replaced, or removed if only its name is given.
Api changed_api(const std::string& description) {
    const Strings words = split(description, ' ');
    Strings descriptions = orders_api;
    std::erase_if(descriptions, [&](const std::string& old) {
        return old.starts_with(words[0] + " " + words[1] + " ");
    });
    if (words.size() > 2) {
        descriptions.push_back(description);
    }
    return api_from(descriptions);
}

std::vector<Loosening> findings(const Files& base, const Files& head, const std::string& change) {
    const Api before = api_from(orders_api);
    const Api after = changed_api(change);
    return check(base, head, {{&before, &after}}).loosenings;
}

struct Case {
    std::string name;
    std::string set_up;
    std::string before;
    std::string after;
    std::string spec_change;
    bool covered;
};

std::ostream& operator<<(std::ostream& stream, const Case& row) {
    return stream << row.before << " -> " << row.after << " with " << row.spec_change;
}

using Cover = testing::TestWithParam<Case>;

TEST_P(Cover, IsExact) {
    const Case& row = GetParam();
    const std::vector<Loosening> found =
        findings(with_body(row.set_up + "\n" + row.before),
                 with_body(row.set_up + "\n" + row.after), row.spec_change);
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(found[0].cover.covered, row.covered) << found[0].cover.sentence;
}

const std::string timed =
    "t = time.time()\nr = client.get('/orders')\nelapsed = time.time() - t\nlatency = elapsed * "
    "1000";
const std::string fast = "assert latency < 200";
const std::string slow = "assert latency < 500";
const std::string relaxed = "GET /orders 200 500ms";

const std::vector<Case> latencies = {
    {"RaisedAsFar", timed, fast, slow, relaxed, true},
    {"RaisedFurther", timed, fast, slow, "GET /orders 200 900ms", true},
    {"BudgetRemoved", timed, fast, slow, "GET /orders 200", true},
    {"NotFarEnough", timed, fast, slow, "GET /orders 200 300ms", false},
    {"OtherDirection", timed, fast, slow, "GET /orders 200 100ms", false},
    {"OtherOperation", timed, fast, slow, "GET /orders/{id} 200 404 500ms", false},
    {"OtherElement", timed, fast, slow, "GET /orders 200 500 200ms", false},
    {"Seconds", timed, "assert elapsed < 0.2", "assert elapsed < 0.5", relaxed, true},
    {"SecondsTooFar", timed, "assert elapsed < 0.2", "assert elapsed < 5", relaxed, false},
    {"ClientsOwnTiming", timed, "assert r.elapsed.total_seconds() < 0.2",
     "assert r.elapsed.total_seconds() < 0.5", relaxed, true},
    {"SizeIsNoTime", timed, "assert len(r.content) < 200", "assert len(r.content) < 500", relaxed,
     false},
    {"FieldIsNoTime", timed, "assert r.json()['total'] < 200", "assert r.json()['total'] < 500",
     relaxed, false},
    {"Clamped", timed, fast, "assert min(latency, 199) < 200", relaxed, false},
    {"AlsoGuarded", timed, fast, "if r.ok: " + slow, relaxed, false},
    {"RemovedWithTheBudget", timed, fast, "pass", "GET /orders 200", true},
    {"RemovedUnderABudget", timed, fast, "pass", relaxed, false},
    {"NoOperationNamed", "latency = client.ping()", fast, slow, relaxed, true},
    {"PathWithoutAMethod", "latency = measure('/orders')", fast, slow, relaxed, true},
    {"OtherPathWithoutAMethod", "latency = measure('/orders/latest')", fast, slow, relaxed, false},
    {"UnitGuessed", "latency = client.ping()", "assert latency < 0.2", "assert latency < 2",
     relaxed, false},
    {"OperationInAComment", "# specgate: GET /orders/latest\nlatency = client.ping()", fast, slow,
     relaxed, false},
};

const std::string fetched = "r = client.get('/orders')";
const std::string ok = "assert r.status_code == 200";
const std::string ok_or_busy = "assert r.status_code in (200, 503)";
const std::string may_be_busy = "GET /orders 200 503 200ms";

const std::vector<Case> statuses = {
    {"NewlyDocumented", fetched, ok, ok_or_busy, may_be_busy, true},
    {"Replaced", fetched, ok, "assert r.status_code == 202", "GET /orders 202", true},
    {"ByARange", fetched, ok, ok_or_busy, "GET /orders 200 5XX", true},
    {"NotByDefault", fetched, ok, ok_or_busy, "GET /orders 200 default", false},
    {"OnlyOneOfTwo", fetched, ok, "assert r.status_code in (200, 500, 503)", may_be_busy, false},
    {"OpenEnded", fetched, ok, "assert r.status_code <= 503", may_be_busy, false},
    {"OtherMethod", fetched, ok, ok_or_busy, "POST /orders 201 422 503", false},
    {"DocumentedAllAlong", "r = client.get('/orders/7')", ok, "assert r.status_code in (200, 404)",
     "GET /orders/{id} 200 404 503", false},
    {"TurnedIntoALog", fetched, ok, "if r.status_code != 200: print('busy')", may_be_busy, false},
    {"OperationRemoved", fetched, ok, "pass", "GET /orders", true},
};

Case naming(const std::string& name, const std::string& request, const std::string& change,
            bool covered = true) {
    return {name, request, ok, ok_or_busy, change, covered};
}

const std::string one_may_be_busy = "GET /orders/{id} 200 404 503";

const std::vector<Case> requests = {
    naming("Template", "r = requests.get(f'{BASE}/orders/{client.id}')", one_may_be_busy),
    naming("TemplateIsNotTheList", "r = requests.get(f'{BASE}/orders/{client.id}')", may_be_busy,
           false),
    naming("LiteralSegmentWins", "r = client.get('/orders/latest')", one_may_be_busy, false),
    naming("BasePathAndQuery", "r = client.get('http://localhost:80/api/v2/orders?n=1')",
           may_be_busy),
    naming("MethodAsArgument", "r = client.request('POST', BASE + '/orders')", may_be_busy, false),
    naming("Urlopen", "r = urlopen(BASE + '/orders/7')", may_be_busy, false),
    naming("UrlopenWithData", "r = urlopen(Request(BASE + '/orders', data=b'1'))",
           "POST /orders 201 422 503"),
    naming("UnknownWrapper", "r = call('GET', '/orders/7')", may_be_busy, false),
    naming("OwnRequestWins", fetched + "\nclient.get('/orders/7')", one_may_be_busy, false),
    naming("PathNotInTheSpec", "r = client.get('/health')", may_be_busy, false),
};

INSTANTIATE_TEST_SUITE_P(Latency, Cover, testing::ValuesIn(latencies), NameOfRow());
INSTANTIATE_TEST_SUITE_P(Status, Cover, testing::ValuesIn(statuses), NameOfRow());
INSTANTIATE_TEST_SUITE_P(Request, Cover, testing::ValuesIn(requests), NameOfRow());

TEST(CoverSentence, SaysWhatTheSpecStillPromisesAndWhere) {
    const std::vector<Loosening> found = findings(
        with_body(timed + "\n" + fast), with_body(timed + "\n" + slow), "POST /orders 201");
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(found[0].cover.sentence, "GET /orders still promises x-max-latency-ms: 200");
    EXPECT_EQ(to_string(found[0].cover.position), "openapi.yaml:13");
}

TEST(CoverThroughWrappers, FollowsStatusAndTimeOutOfATuple) {
    const std::string wrapper = R"(
import json, urllib.error, urllib.request
def call(method, path, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(os.environ['URL'] + path, data=data, method=method)
    started = time.monotonic()
    try:
        with urllib.request.urlopen(request) as response:
            status, text = response.status, response.read()
    except urllib.error.HTTPError as error:
        status, text = error.code, error.read()
    return status, json.loads(text), (time.monotonic() - started) * 1000
def test_list():
    status, _, spent = call('GET', '/orders')
)";
    const Files base = with_module(wrapper + "    assert status == 200\n    assert spent < 200");
    const Files head =
        with_module(wrapper + "    assert status in (200, 503)\n    assert spent < 500");
    for (const std::string path : {"/orders", "/orders/latest"}) {
        const std::vector<Loosening> found = findings(base, head, "GET " + path + " 200 503 500ms");
        ASSERT_EQ(found.size(), 2);
        EXPECT_EQ(found[0].cover.covered, path == "/orders") << found[0].cover.sentence;
        EXPECT_EQ(found[1].cover.covered, path == "/orders") << found[1].cover.sentence;
    }
}

TEST(CoverThroughWrappers, FollowsARequestThroughAClientFixture) {
    const std::string fixture = R"(
import http.client
from types import SimpleNamespace
class Client:
    def request(self, method, path):
        connection = http.client.HTTPConnection('127.0.0.1', self.port)
        connection.request(method, path)
        response = connection.getresponse()
        return SimpleNamespace(status_code=response.status, text=response.read())
    def list_orders(self):
        return self.request('GET', '/orders')
@pytest.fixture
def shop():
    with serve():
        yield Client()
def test_list(shop):
    r = shop.list_orders()
    )";
    const Files base = with_module(fixture + ok);
    const Files head = with_module(fixture + ok_or_busy);
    EXPECT_TRUE(findings(base, head, may_be_busy).at(0).cover.covered);
    EXPECT_FALSE(findings(base, head, one_may_be_busy).at(0).cover.covered);
}

TEST(CoverOfASharedConstant, NeedsEveryOperationThatItBounds) {
    const std::string tests = R"(
def test_list(c): assert c.get('/orders').elapsed.total_seconds() < LIMIT
def test_one(c): assert c.get('/orders/7').elapsed.total_seconds() < LIMIT)";
    const std::vector<Loosening> found =
        findings(with_module("LIMIT = 0.2" + tests), with_module("LIMIT = 0.5" + tests), relaxed);
    ASSERT_EQ(found.size(), 1);
    EXPECT_FALSE(found[0].cover.covered);
    EXPECT_EQ(found[0].cover.sentence, "GET /orders/{id} still promises x-max-latency-ms: 200");
    EXPECT_EQ(found[0].test, "");
}

TEST(CoverOfADeletedTest, NeedsAllThatItCheckedToBeRemoved) {
    const std::vector<std::pair<std::string, bool>> bodies = {
        {"assert client.get('/orders').ok", true},
        {"client.post('/orders')\nassert client.get('/orders').ok", true},
        {"assert client.post('/orders').ok\nassert client.get('/orders').ok", false},
        {"assert add(1, 2) == 3", false},
    };
    for (const auto& [body, covered] : bodies) {
        const std::vector<Loosening> found = findings(with_body(body), {}, "GET /orders");
        ASSERT_EQ(found.size(), 1) << body;
        EXPECT_EQ(found[0].cover.covered, covered) << body;
    }
}

TEST(CoverInAMonorepo, ComesOnlyFromTheApiWhoseFolderHoldsTheTest) {
    const Api before = api_from(orders_api);
    const Api after = changed_api(relaxed);
    const Files base = with_body(timed + "\n" + fast);
    const Files head = with_body(timed + "\n" + slow);
    EXPECT_TRUE(check(base, head, {{&before, &after, "tests"}, {&before, &before, "other"}})
                    .loosenings.at(0)
                    .cover.covered);
    EXPECT_FALSE(check(base, head, {{&before, &before, "tests"}, {&before, &after, "other"}})
                     .loosenings.at(0)
                     .cover.covered);
}

}  // namespace
}  // namespace specgate
