"""A write that stops the service from serving is named, and its wreckage excuses nothing."""

import pytest
from project import failures, operation, operations, spec
from stocked_service import HANG_UP, TEXT, Stock, thing
from test_false_alarms import result_of
from test_own_data import run

RESET = "rm -f closed"
FIRST_WRITE = "POST /closures :: required inputs"


def closable(project, status=503, methods="GET POST PATCH DELETE", switch="POST /closures"):
    """After the switch, requests of these methods get that status, until a file is removed."""
    stock, closed = Stock(), project.root / "closed"
    for name in "pets", "toys":
        stock.items(name, "POST GET LIST PATCH DELETE")
    stock.route(switch, lambda **_: closed.touch() or (200, {}))
    answer = stock.answer

    def answer_unless_closed(method, *request):
        is_refused = closed.exists() and method in methods
        return (status, None) if is_refused else answer(method, *request)

    stock.answer = answer_unless_closed
    return stock


def statuses(record):
    return {result["id"]: result["status"] for result in record["results"]
            if "/closures" not in result["id"]}


@pytest.mark.parametrize("status, methods", [(503, "POST PATCH DELETE"), (401, "GET POST DELETE")])
def test_after_a_reset_the_run_goes_on_without_the_write(empty, status, methods):
    record = run(empty, closable(empty, status, methods), reset=RESET)
    unharmed = run(empty, closable(empty), reset=RESET, exclude={"POST /closures": "it closes"})
    assert statuses(record) == statuses(unharmed)
    assert "inconclusive" not in record["sources"][0]
    assert f"after {FIRST_WRITE}, POST /" in record["sources"][0]["notes"][0]
    assert result_of(record, FIRST_WRITE)["status"] == "skipped"


@pytest.mark.parametrize("status, symptom", [(500, "answers 500"), (HANG_UP, "gets no answer")])
def test_a_write_after_which_others_crash_has_failed(empty, status, symptom):
    record = run(empty, closable(empty, status), "--only", "required inputs", reset=RESET)
    assert operations(failures(record)) == ["POST /closures"]
    assert f"which had worked, {symptom}" in failures(record)[0]["violations"][0]["message"]


@pytest.mark.parametrize("killer", ["POST /wakes", "PUT /wakes/{id}"])
def test_a_write_that_is_refused_and_then_kills_the_service_is_blamed(empty, killer):
    stock = closable(empty, HANG_UP)
    stock.route(killer, lambda **_: (empty.root / "closed").touch() or (404, {}))
    stock.items("zoos", "POST GET PUT")
    record = run(empty, stock, "--only", "required inputs", reset=RESET,
                 exclude={"POST /closures": "it closes too"})
    assert operations(failures(record)) == [killer]
    assert "inconclusive" not in record["sources"][0]


def test_a_service_that_has_died_behind_an_open_port_is_inconclusive(empty):
    record = run(empty, closable(empty, HANG_UP), "--only", "required inputs")
    reason = record["sources"][0]["inconclusive"]
    assert "gets no answer" in reason and FIRST_WRITE in reason


@pytest.mark.parametrize("config", [{}, {"reset": "true"}])
def test_a_run_that_cannot_be_saved_is_inconclusive_and_names_the_write(empty, config):
    reason = run(empty, closable(empty), **config)["sources"][0]["inconclusive"]
    assert "stopped serving" in reason and FIRST_WRITE in reason


def test_a_write_is_not_blamed_for_a_stop_that_it_does_not_repeat(empty):
    stock = closable(empty, switch="POST /unused")
    alarms = iter([(empty.root / "closed").touch])
    stock.route("POST /alarms", lambda **_: next(alarms, lambda: None)() or (200, {}))
    assert "stopped serving" in run(empty, stock, reset=RESET)["sources"][0]["inconclusive"]


def test_a_write_that_acts_on_the_whole_service_runs_last(empty):
    stock = closable(empty, switch="POST /hibernate")
    record = run(empty, stock)
    assert stock.requests[-1] == "POST /hibernate"
    assert record["unproven"] == [] and "inconclusive" not in record["sources"][0]


@pytest.mark.parametrize("status", [503, HANG_UP])
def test_one_operation_that_is_unavailable_is_no_lockout(empty, status):
    stock = Stock()
    stock.items("pets", "POST GET LIST DELETE")
    stock.route("POST /mails", lambda **_: (status, None), thing(to=TEXT))
    record = run(empty, stock, "--only", "required inputs")
    assert operations(failures(record)) == ["POST /mails"]
    assert "inconclusive" not in record["sources"][0]


def test_a_switch_that_says_what_it_is_is_not_thrown_and_proves_nothing(project):
    project.write("openapi.json", spec(paths={"/freeze": {"post": operation()}}))
    project.branch()
    project.write("notes.txt", "A change.")
    project.gate("inconclusive")
    assert project.requests() == []


SERVICE = """
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

class Handler(BaseHTTPRequestHandler):
    is_closed = False

    def do_GET(self):
        self.send_response(503 if Handler.is_closed else 200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(b'{"n": 1}')
        Handler.is_closed = Handler.is_closed or self.path == "/closures"

    do_POST = do_GET

HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
"""
CLOSING = 'self.path == "/closures"'


@pytest.mark.parametrize("base, head, bucket, blamed", [
    (SERVICE, SERVICE.replace("write(", "write(b'[]' if self.path == '/a' else "), "new", "GET /a"),
    (SERVICE.replace(CLOSING, "False"), SERVICE, "vanished", "POST /closures"),
], ids=["a fault behind an old lockout", "a new lockout"])
def test_the_gate_blocks(project, base, head, bucket, blamed):
    paths = {"/closures": {"post": operation()}, "/a": {"get": operation()}}
    project.write("openapi.json", spec(paths=paths))
    project.write("service.py", base)
    project.branch()
    project.write("service.py", head)
    verdict = project.gate("blocked")
    assert (operations(verdict[bucket]), verdict["pre_existing"]) == ([blamed], [])


def test_a_stop_that_shows_only_after_other_writes_is_traced_to_its_cause(empty):
    stock = closable(empty, switch="POST /hibernate")
    for name in "ping", "poke":
        stock.route(f"POST /{name}", lambda **_: (200, {}))
    answer = stock.answer
    stock.answer = lambda *request: (200, {}) if request[1] == "/ping" else answer(*request)
    source = run(empty, stock, "--only", "required inputs", reset=RESET)["sources"][0]
    assert "inconclusive" not in source and "after POST /hibernate" in source["notes"][0]
