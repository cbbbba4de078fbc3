"""What the gate does not hold against a change: new validation, old habits, and waived rules."""

import pytest
from project import OBJECT, WRONG, failures, operation, operations, spec
from stocked_service import TEXT, as_json, thing
from suite_reports import compare

SERVICE = """
import json, sys
from http.server import BaseHTTPRequestHandler, HTTPServer

def is_order(body):
    try:
        return isinstance(json.loads(body)["item"], str)
    except (ValueError, TypeError, KeyError):
        return False

class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        path, is_json = self.path, self.headers["Content-Type"] == "application/json"
        self.send_response(%s)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(b"{}")

HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
"""

IGNORES_TYPE = "200 if is_order(body) else 400"
WAIVER = {"accepted-media-type": "the framework ignores Content-Type"}


def serving(project, status, *paths, refusals=None):
    refusals = {"400": {}} if refusals is None else refusals
    post = {"requestBody": {"required": True, **as_json(thing("item", item=TEXT))},
            "responses": {"200": as_json(OBJECT), **refusals}}
    project.write("openapi.json", spec(paths={path: {"post": post} for path in paths}))
    project.write("service.py", SERVICE % status)


@pytest.mark.parametrize("before", ["200", "200 if is_order(body) else 500"])
def test_starting_to_refuse_invalid_input_is_a_fix(project, before):
    serving(project, before, "/orders", refusals={})
    project.branch()
    serving(project, IGNORES_TYPE, "/orders", refusals={})
    verdict = project.gate("pass")
    assert "POST /orders :: malformed body" in [check["id"] for check in verdict["fixed"]]
    assert '"400": {description: Bad Request}' in project.run(0, "gate", "--base", "main")


@pytest.mark.parametrize("after", ["400", "200 if is_order(body) else 500"])
def test_refusing_valid_input_or_crashing_is_no_fix(project, after):
    serving(project, "200", "/orders", refusals={})
    project.branch()
    serving(project, after, "/orders", refusals={})
    assert operations(project.gate("blocked")["new"]) == ["POST /orders"]


def test_a_new_refusal_must_have_the_body_that_the_spec_gives_it(project):
    refusals = {"400": as_json(thing("message", message=TEXT))}
    serving(project, "200", "/orders", refusals=refusals)
    project.branch()
    serving(project, IGNORES_TYPE, "/orders", refusals=refusals)
    assert operations(project.gate("blocked")["new"]) == ["POST /orders"]


def test_a_new_refusal_may_look_like_all_the_others(project):
    refusals = {"400": as_json(thing("message", message=TEXT))}
    serving(project, f"200 if path == '/orders' else {IGNORES_TYPE}", "/orders", "/quotes",
            refusals=refusals)
    project.branch()
    serving(project, IGNORES_TYPE, "/orders", "/quotes", refusals=refusals)
    assert operations(project.gate("pass")["fixed"]) == ["POST /orders"]


def test_a_new_operation_with_the_habit_of_the_others_can_be_approved(project):
    serving(project, f"404 if path == '/quotes' else {IGNORES_TYPE}", "/orders")
    project.branch()
    serving(project, IGNORES_TYPE, "/orders", "/quotes")
    verdict = project.gate("blocked")
    assert [check["id"] for check in verdict["revealed"]] == ["POST /quotes :: wrong media type"]
    project.gate("pass", "--approve", verdict["approval"]["digest"])


def test_the_fault_of_one_operation_is_no_habit(project):
    status = "404 if path == %r else 415 if path == '/carts' and not is_json else " + IGNORES_TYPE
    serving(project, status % "/quotes", "/orders", "/carts")
    project.branch()
    serving(project, status % "", "/orders", "/carts", "/quotes")
    verdict = project.gate("blocked")
    assert (operations(verdict["new"]), verdict["approval"]) == (["POST /quotes"], None)


def test_an_old_operation_may_not_take_up_a_habit(project):
    paths = ["/orders", "/quotes", "/carts"]
    serving(project, f"415 if path == '/carts' and not is_json else {IGNORES_TYPE}", *paths)
    project.branch()
    serving(project, IGNORES_TYPE, *paths)
    verdict = project.gate("blocked")
    assert (operations(verdict["new"]), verdict["approval"]) == (["POST /carts"], None)


def test_a_waived_rule_fails_no_run_and_stays_in_the_record(project):
    serving(project, IGNORES_TYPE, "/orders")
    assert "waive: {accepted-media-type: REASON}" in project.run(1, "test")
    project.configure(waive=WAIVER)
    assert "1 check: accepted-media-type: the framework" in project.run(0, "test")
    record = project.test(0)
    assert (len(failures(record)), record["sources"][0]["waivers"]) == (1, WAIVER)
    assert 'failures="0"' in project.run(0, "test", "--format=junit")


def test_a_waiver_covers_new_operations_and_no_other_rule(project):
    serving(project, IGNORES_TYPE, "/orders")
    project.configure(waive=WAIVER)
    project.branch()
    serving(project, IGNORES_TYPE, "/orders", "/quotes")
    assert operations(project.gate("pass")["waived"]) == ["POST /orders", "POST /quotes"]
    serving(project, "200", "/orders")
    assert operations(project.gate("blocked")["new"]) == ["POST /orders"]


@pytest.mark.parametrize("policy", [None, {"loosening": "report"}])
def test_a_new_waiver_hides_nothing_until_it_is_approved(project, policy):
    project.configure(policy)
    project.branch()
    project.answer({"GET /a": WRONG})
    project.configure(policy, waive={"body-type 200 /n": "clients take both"})
    verdict = project.gate("blocked")
    assert [(found["kind"], found["after"]) for found in verdict["loosenings"]] == [
        ("config_weakened", "waive: body-type 200 /n: clients take both")]
    project.run(1, "compare", ".specgate/base.json", ".specgate/head.json")
    project.gate("pass", "--approve", verdict["approval"]["digest"])


def test_only_a_wider_waiver_is_a_loosening(project):
    project.configure(waive={"undocumented-status 404": "every path may be missing"})
    project.branch()
    project.configure(waive={"undocumented-status 404": "in other words"})
    project.gate("pass")
    project.configure(waive={"undocumented-status": "all of them"})
    assert len(project.gate("blocked")["loosenings"]) == 1


@pytest.mark.parametrize("rule, status", [("undocumented-status", 404), ("server-error", 500)])
def test_no_waiver_hides_that_an_operation_has_stopped_working(project, rule, status):
    project.configure(waive={rule: "it is common here"})
    project.test(0, "--record", "base.json")
    project.answer({"GET /a": [{"status": status}]})
    project.test(0, "--record", "head.json")
    assert operations(compare(project, 1)["new"]) == ["GET /a"]


@pytest.mark.parametrize(
    "waiver", [{"acepted-type": "x"}, {"body-": "x"}, {"body-*": "x"}, {"not-put-back": "x"},
               {"latency": " "}, {"latency": None}])
def test_a_waiver_needs_a_rule_and_a_reason(project, waiver):
    project.write("openapi.json", spec(paths={"/a": {"get": operation()}}))
    project.configure(waive=waiver)
    project.run(2, "test")
    assert "specgate.yaml:" in project.errors
