"""What the gate needs of every language: a test's operation, its count, and no crash."""

import json
import random

import pytest
from changes import Change, audit, kinds_in, read_changes
from project import HERE

# Each asserts that GET /orders answers 200, in its own words, and that it takes less than LIMIT ms.
TESTS = {
    "test/orders.test.js": """it('lists', async () => {
  const start = Date.now();
  await request(app).get('/orders').expect(200);
  expect(Date.now() - start).toBeLessThan(LIMIT);
});""",
    "orders_test.go": """package api
func TestLists(t *testing.T) {
  start := time.Now()
  resp, _ := client.Do(httptest.NewRequest(http.MethodGet, base+"/orders", nil))
  assert.Equal(t, 200, resp.StatusCode)
  assert.Less(t, time.Since(start), LIMIT*time.Millisecond)
}""",
    "src/test/OrderTest.java": """class OrderTest { @Test void lists() {
  given().when().get("/orders").then()
    .statusCode(200)
    .time(lessThan(LIMITL));
} }""",
    "src/test/OrderTest.kt": """class OrderTest {
  @Test fun lists() {
    val start = System.currentTimeMillis()
    client.get("/orders").status shouldBe 200
    assertTrue(System.currentTimeMillis() - start < LIMIT)
  }
}""",
    "test/orders_test.cc": """TEST(Orders, Lists) {
  auto start = std::chrono::steady_clock::now();
  EXPECT_EQ(cpr::Get(cpr::Url{base + "/orders"}).status_code, 200);
  EXPECT_LT(std::chrono::steady_clock::now() - start, LIMITms);
}""",
    "tests/orders.rs": """#[tokio::test]
async fn lists() {
  let start = Instant::now();
  assert_eq!(client.get("/orders").send().await.unwrap().status(), 200);
  assert!(start.elapsed() < Duration::from_millis(LIMIT));
}""",
    "tests/OrderTests.cs": """class OrderTests { [Fact] public async Task Lists() {
  var watch = Stopwatch.StartNew();
  Assert.Equal(200, (int)(await client.GetAsync("/orders")).StatusCode);
  Assert.True(watch.ElapsedMilliseconds < LIMIT);
} }""",
    "spec/orders_spec.rb": """it "lists" do
  start = Time.now
  get "/orders"
  expect(response).to have_http_status(200)
  expect(Time.now - start).to be < LIMIT / 1000.0
end""",
    "test/named.test.ts": """// specgate: GET /orders
it('lists', async () => {
  const start = performance.now();
  expect((await shop.list()).status).toBe(200);
  expect(performance.now() - start).toBeLessThan(LIMIT);
});""",
}


def spec_with(orders=100, carts=100, orders_status="200"):
    def path(budget, status):
        return {"get": {"x-max-latency-ms": budget, "responses": {status: {"description": "OK"}}}}

    paths = {"/orders": path(orders, orders_status), "/carts": path(carts, "200")}
    return json.dumps({"openapi": "3.0.3", "info": {"title": "A", "version": "1"}, "paths": paths})


@pytest.mark.parametrize("path", TESTS)
def test_only_the_operation_that_a_test_calls_covers_it(path, tmp_path):
    test = TESTS[path].replace("LIMIT", "100")
    slower = TESTS[path].replace("LIMIT", "500")
    edits = {
        "far enough": (slower, spec_with(orders=500)),
        "not far enough": (slower, spec_with(orders=400)),
        "another operation": (slower, spec_with(carts=500)),
        "documented status": (test.replace("200", "202"), spec_with(orders_status="202")),
        "undocumented status": (test.replace("200", "202"), spec_with(orders_status="201")),
    }
    before = {path: test, "openapi.json": spec_with()}
    changes = [
        Change(name, [], before, {path: edited, "openapi.json": spec})
        for name, (edited, spec) in edits.items()
    ]
    commits = audit(changes, tmp_path)
    assert {name: kinds_in(commit) for name, commit in commits.items()} == {
        "far enough": [],
        "not far enough": ["threshold_widened"],
        "another operation": ["threshold_widened"],
        "documented status": [],
        "undocumented status": ["status_changed"],
    }
    assert [found["covered"] for found in commits["far enough"]["loosenings"]] == [True]
    assert commits["far enough"]["assertions"] == {"before": 2, "after": 2}


def garbled(text, generator):
    """With a few words dropped, doubled or swapped, as no author would."""
    words = text.replace("(", " ( ").replace(")", " ) ").replace(",", " , ").split(" ")
    for _ in range(3):
        place = generator.randrange(len(words))
        words[place] = generator.choice(["", generator.choice(words), words[place] * 2])
    return " ".join(words)


def test_garbled_tests_crash_nothing_and_equal_themselves(tmp_path):
    generator = random.Random(6)
    changes = []
    for table in sorted((HERE / "loosenings").glob("*.txt")):
        for change in read_changes(table):
            files = {path: garbled(text, generator) for path, text in change.after.items()}
            spaced = {path: text + "\n\n" for path, text in files.items()}
            changes.append(Change(f"{table.stem}: {change.name}", [], files, spaced))
    commits = audit(changes, tmp_path)
    assert [name for name, commit in commits.items() if kinds_in(commit)] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("path", TESTS)
def test_a_file_saved_on_windows_reads_the_same(path, encoding, empty):
    empty.write(path, TESTS[path].replace("LIMIT", "100"))
    empty.branch()
    slower = TESTS[path].replace("LIMIT", "500").replace("\n", "\r\n")
    (empty.root / path).write_bytes(slower.encode(encoding))
    verdict = json.loads(empty.run(1, "gate", "--base=main", "--format=json"))
    (found,) = verdict["loosenings"]
    assert found["kind"] == "threshold_widened"
    assert "LIMIT" in TESTS[path].splitlines()[found["line"] - 1]
