"""`specgate assertions` shows what the loosening check reads in a test file."""

import json

import pytest
from project import check_format

PYTHON = """from helpers import check_fast

def test_lists(client):
    response = client.get("/orders")
    assert response.status_code == 200
    if ready():
        check_fast(latency())
"""
JAVASCRIPT = """test('lists', async () => {
  const response = await client.get('/orders');
  expect(response.status).toBe(200);
  if (ready()) expect(latency()).toBeLessThan(2 * 100);
});
"""


@pytest.fixture
def shop(empty):
    empty.write("tests/test_orders.py", PYTHON)
    empty.write("tests/helpers.py", "LIMIT = 200\ndef check_fast(ms):\n    assert ms < LIMIT\n")
    empty.write("tests/orders.test.js", JAVASCRIPT)
    empty.branch()
    return empty


def read(project, path, folder="."):
    output = project.run(0, "assertions", path, "--format=json", folder=folder)
    return check_format(json.loads(output), "assertions")["tests"]


@pytest.mark.parametrize("path", ["tests/test_orders.py", "tests/orders.test.js"])
def test_the_same_test_reads_the_same_in_two_languages(shop, path):
    [test] = read(shop, path)
    status, speed = test["assertions"]
    assert (status["claim"], status["bypasses"]) == ("status(GET /orders) == 200", [])
    assert speed["claim"] == "latency() < 200"
    assert [(way["type"], way["when"]) for way in speed["bypasses"]] == [
        ("guard", "ready() is false")
    ]


def test_an_assertion_in_a_helper_is_shown_at_its_own_line(shop):
    output = shop.run(0, "assertions", "test_orders.py", folder="tests")
    assert output.startswith("READ  1 test, 2 assertions\n")
    assert "latency() < 200    tests/helpers.py:3\n" in output


def test_a_file_that_the_config_adds_is_read(shop):
    shop.write("checks/orders.js", JAVASCRIPT)
    shop.run(2, "assertions", "checks/orders.js")
    assert "`tests.include`" in shop.errors
    shop.write("specgate.yaml", {"tests": {"include": ["checks/*.js"]}})
    assert [test["name"] for test in read(shop, "checks/orders.js")] == ["lists"]


def test_a_credential_in_a_test_is_hidden(shop):
    shop.env["API_TOKEN"] = "s3cret-t0ken-value"
    shop.write("tests/test_key.py", 'def test_key():\n    assert key() == "s3cret-t0ken-value"\n')
    for form in "text", "json":
        output = shop.run(0, "assertions", "tests/test_key.py", "--format", form)
        assert "key() ==" in output and "s3cret" not in output


@pytest.mark.parametrize("path, text, message", [
    ("tests/test_gone.py", None, "tests/test_gone.py: this repository has no such file"),
    ("tests/notes.txt", "x", "tests/notes.txt: specgate knows no language"),
    ("tests/OrderTests.swift", "x", "only compared line by line"),
    ("tests/test_bad.py", "\n\ndef test_a(:\n" + "  ) ]\n" * 5, "tests/test_bad.py:3: "),
])
def test_a_file_that_cannot_be_read_is_an_error_that_says_why(shop, path, text, message):
    if text:
        shop.write(path, text)
    shop.run(2, "assertions", path)
    assert message in shop.errors
