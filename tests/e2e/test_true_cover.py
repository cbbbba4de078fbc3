"""What the service must bear out: a removal from the spec, and a `start` that runs it."""

import pytest
from project import OBJECT, START, spec

TESTS = """def test_a(client):
    assert client.get("/a").json()["n"] == 7020


def test_b(client):
    assert client.get("/b").status_code == 200
"""


@pytest.fixture
def shop(project):
    project.answer({"GET /a": [{"body": {"n": 7020}}]})
    project.write("tests/test_api.py", TESTS)
    project.branch()
    return project


def test_a_field_that_left_the_spec_covers_once_it_is_no_longer_sent(shop):
    shop.answer({"GET /a": [{"body": {"n": 7800}}]})
    shop.edit("tests/test_api.py", "== 7020", "> 7000")
    assert shop.gate("blocked")["loosenings"][0]["would_cover"] is None

    document = spec()
    schema = {**OBJECT, "properties": {"m": {"type": "integer"}}}
    document["paths"]["/a"]["get"]["responses"]["200"] = {
        "content": {"application/json": {"schema": schema}}}
    shop.write("openapi.json", document)
    (found,) = shop.gate("blocked")["loosenings"]
    assert found["cover"] == "`n` has left the spec of GET /a, but the service still sends it"

    shop.answer({})
    assert shop.gate("pass")["loosenings"][0]["covered"]


@pytest.mark.parametrize("answer, outcome", [
    ({"status": 500}, "blocked"), ({"action": "hang_up"}, "blocked"), ({}, "blocked"),
    ({"status": 404}, "pass")])
def test_a_route_that_left_the_spec_covers_once_it_is_no_longer_served(shop, answer, outcome):
    shop.write("openapi.json", spec(paths={"/a": spec()["paths"]["/a"]}))
    shop.write("tests/test_api.py", TESTS.partition("def test_b")[0])
    shop.answer({"GET /a": [{"body": {"n": 7020}}], "GET /b": [answer]})
    assert shop.gate(outcome)["loosenings"][0]["covered"] == (outcome == "pass")


@pytest.mark.parametrize("start, kinds", [
    ("specgate mock openapi.json --port $PORT", ["service_replaced"]),
    ("sh run.sh", ["service_replaced"]),
    ("python3 wrapper.py $PORT", []),
    (f"specgate mock payments.json --port 4010 & {START}", []),
])
def test_start_must_go_on_running_the_service(shop, start, kinds):
    shop.write("run.sh", "python3 stub.py $PORT")
    shop.write("stub.py", "import http.server\n")
    shop.write("wrapper.py", "import service\n")
    shop.configure(start=start)
    shop.git("add", "--all")
    verdict = shop.gate("blocked" if kinds else "pass", "--staged")
    assert [found["kind"] for found in verdict["loosenings"]] == kinds
