"""Services from ../shared: the yardstick with its seeded faults, and Prometheus Alertmanager."""

import json
import shutil
import sys

import pytest
from project import failures, operations

TOKEN = {"Authorization": "Bearer ${TOKEN}"}
START = f"{sys.executable} service.py --port $PORT $(cat switches)"

# The faults that valid requests without a follow-up can show.
WITHIN_REACH = """
    missing-required-property wrong-type enum-outside-spec bad-date-time bad-uuid null-not-nullable
    extra-property write-only-leaked number-over-maximum wrong-content-type missing-required-header
    undocumented-status first-call-500 slow-response wrong-discriminator-branch malformed-json
    crashes-when-optional-omitted
""".split()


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


@pytest.mark.parametrize("name", WITHIN_REACH)
def test_a_fault_is_blamed_on_its_operation_alone(yardstick, name):
    faults = json.loads((yardstick.root / "faults.json").read_text())
    switch_on(yardstick, name)
    expected = [fault["operation"] for fault in faults if fault["name"] == name]
    assert operations(failures(run_tests(yardstick, 1))) == expected


def test_the_same_fault_on_both_sides_passes(yardstick):
    verdict = gate_between(yardstick, ["wrong-type"], ["wrong-type"], "pass")
    assert operations(verdict["pre_existing"]) == ["GET /shipments"]


def test_an_added_fault_blocks(yardstick):
    verdict = gate_between(yardstick, ["wrong-type"], ["wrong-type", "bad-uuid"], "blocked")
    assert operations(verdict["new"]) == ["POST /shipments"]


def test_a_swap_blocks(yardstick):
    verdict = gate_between(yardstick, ["wrong-type"], ["bad-uuid"], "blocked")
    assert len(verdict["new"]) == len(verdict["fixed"]) == 3


def test_a_second_violation_in_a_failing_check_blocks(yardstick):
    red = ["missing-required-property"]
    [new] = gate_between(yardstick, red, red + ["write-only-leaked"], "blocked")["new"]
    assert [violation["id"] for violation in new["violations"]] == ["body-writeOnly 200 /pickupPin"]


def test_a_500_on_the_first_call_alone_blocks(yardstick):
    verdict = gate_between(yardstick, [], ["first-call-500"], "blocked")
    assert (operations(verdict["new"]), verdict["flaky"]) == (["GET /carriers"], [])


@pytest.mark.parametrize("token, message", [("expired", "refused the cred"), ("", "is not set")])
def test_a_wrong_or_unset_token_is_inconclusive(yardstick, token, message):
    yardstick.env["TOKEN"] = token
    verdict = gate_between(yardstick, [], ["wrong-type"], "inconclusive")
    assert message in yardstick.errors and verdict["pre_existing"] == []


def test_alertmanager_answers_500_for_an_unknown_silence(empty, shared):
    folder = shared / "alertmanager"
    start = (
        f"prometheus-alertmanager --config.file='{folder}/alertmanager.yml' --storage.path=data"
        " --web.listen-address=127.0.0.1:$PORT --cluster.listen-address="
    )
    record = empty.test(1, start=start, spec=folder / "openapi.yaml")
    statuses = {result["id"]: result["status"] for result in record["results"]}
    assert statuses["GET /status :: required inputs"] == "passed"
    assert statuses["GET /receivers :: required inputs"] == "passed"
    assert [(result["id"], result["violations"][0]["id"]) for result in failures(record)] == [
        ("DELETE /silence/{silenceID} :: required inputs", "server-error 500"),
        ("GET /silences :: all inputs", "undocumented-status 400"),
    ]
