"""Services from ../shared: the yardstick with its seeded faults, and Prometheus Alertmanager."""

import json
import shutil
import sys

import pytest
from project import ROOT, failures, operations

TOKEN = {"Authorization": "Bearer ${TOKEN}"}
START = f"{sys.executable} service.py --port $PORT $(cat switches)"

FAULTS_FILE = ROOT.parent / "shared/yardstick/faults.json"
FAULTS = json.loads(FAULTS_FILE.read_text()) if FAULTS_FILE.exists() else [{"name": "absent"}]


@pytest.fixture
def yardstick(empty, shared):
    for file in (shared / "yardstick").glob("*.*"):
        shutil.copyfile(file, empty.root / file.name)
    empty.configure(spec="openapi.yaml", start=START, headers=TOKEN, ready="/health")
    empty.env["TOKEN"] = "secret"
    switch_on(empty)
    return empty


def switch_on(project, *faults):
    project.write("switches", " ".join(f"--fault {fault}" for fault in faults))


def run_tests(project, code, *arguments, spec="openapi.yaml"):
    header = ["-H", "Authorization: Bearer secret"]
    return project.test(code, *header, *arguments, start=START, spec=spec)


def gate_between(project, before, after, outcome):
    switch_on(project, *before)
    project.branch()
    switch_on(project, *after)
    return project.gate(outcome)


@pytest.mark.parametrize("spec, workers", [("openapi.yaml", 1), ("openapi.json", 8)])
def test_without_a_fault_every_check_passes(yardstick, spec, workers):
    record = run_tests(yardstick, 0, "--workers", workers, spec=spec)
    assert {result["status"] for result in record["results"]} == {"passed"}
    assert len(operations(record["results"])) == 13


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault["name"])
def test_a_fault_is_blamed_on_its_operation_alone(yardstick, fault):
    switch_on(yardstick, fault["name"])
    assert operations(failures(run_tests(yardstick, 1))) == [fault["operation"]]


def test_the_same_fault_on_both_sides_passes(yardstick):
    verdict = gate_between(yardstick, ["wrong-type"], ["wrong-type"], "pass")
    assert operations(verdict["pre_existing"]) == ["GET /shipments"]


def test_an_added_fault_blocks(yardstick):
    verdict = gate_between(yardstick, ["wrong-type"], ["wrong-type", "bad-uuid"], "blocked")
    assert operations(verdict["new"]) == ["POST /shipments"]


def test_a_fault_in_a_read_leaves_the_checks_of_writes_alone(yardstick):
    verdict = gate_between(yardstick, [], ["write-only-leaked"], "blocked")
    assert (operations(verdict["new"]), verdict["vanished"]) == (["GET /shipments/{id}"], [])


def test_a_swap_blocks(yardstick):
    verdict = gate_between(yardstick, ["wrong-type"], ["bad-uuid"], "blocked")
    assert operations(verdict["new"]) == ["POST /shipments"]
    assert operations(verdict["fixed"]) == ["GET /shipments"]


def test_a_second_violation_in_a_failing_check_blocks(yardstick):
    red = ["missing-required-property"]
    new = gate_between(yardstick, red, red + ["write-only-leaked"], "blocked")["new"]
    added = {violation["id"] for check in new for violation in check["violations"]}
    assert added == {"body-writeOnly 200 /pickupPin"}


def test_a_create_that_stores_nothing_is_new_on_its_own_operation_alone(yardstick):
    verdict = gate_between(yardstick, [], ["created-not-readable"], "blocked")
    assert operations(verdict["new"]) == ["POST /shipments"]


def test_a_500_on_the_first_call_alone_blocks(yardstick):
    verdict = gate_between(yardstick, [], ["first-call-500"], "blocked")
    assert (operations(verdict["new"]), verdict["flaky"]) == (["GET /carriers"], [])


@pytest.mark.parametrize("token, message", [("expired", "refused the cred"), ("", "is not set")])
def test_a_wrong_or_unset_token_is_inconclusive(yardstick, token, message):
    yardstick.env["TOKEN"] = token
    verdict = gate_between(yardstick, [], ["wrong-type"], "inconclusive")
    assert message in yardstick.errors and verdict["pre_existing"] == []


def test_alertmanager_shows_its_known_deviations_and_no_others(empty, shared):
    folder = shared / "alertmanager"
    start = (
        f"prometheus-alertmanager --config.file='{folder}/alertmanager.yml' --storage.path=data"
        " --web.listen-address=127.0.0.1:$PORT --cluster.listen-address="
    )
    record = empty.test(1, start=start, spec=folder / "openapi.yaml")
    statuses = {result["id"]: result["status"] for result in record["results"]}
    assert statuses["GET /status :: required inputs"] == "passed"
    assert statuses["GET /receivers :: required inputs"] == "passed"
    found = {(r["operation"], v["id"]) for r in failures(record) for v in r["violations"]}
    flags = ["active", "inhibited", "silenced"]
    assert found == {
        ("DELETE /silence/{silenceID}", "server-error 500"),
        ("DELETE /silence/{silenceID}", "undocumented-status 422"),
        ("GET /silence/{silenceID}", "undocumented-status 422"),
        ("GET /silences", "undocumented-status 400"),
        ("POST /silences", "undocumented-status 422"),
        ("POST /silences", "body-type 400"),
        ("POST /alerts", "undocumented-status 422"),
        ("POST /alerts", "body-type 400"),
        *(("GET /alerts", f"accepted-type 200 query {name}") for name in [*flags, "unprocessed"]),
        *(("GET /alerts/groups", f"accepted-type 200 query {name}") for name in flags),
    }
    assert record["unproven"] == []
