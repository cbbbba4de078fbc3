"""An old failure does not explain whatever else goes wrong in a suite's run."""

import json

import pytest
from suite_reports import compare_files, ids, junit

COPY = 'cp report.xml "$REPORT_DIR"'


def start(project, ending, run="sh run.sh"):
    project.write("report.xml", junit({"a": "passed", "b": "failed", "c": "failed", "d": "failed"}))
    project.write("run.sh", f"{COPY}; {ending}")
    project.write("specgate.yaml", {"suites": [{"name": "unit", "run": run}]})
    project.branch()
    project.write("notes.md", "words")


@pytest.mark.parametrize("before, after", [(1, 2), (1, 3), (0, 1)])
def test_another_exit_code_blocks_until_it_is_approved(empty, before, after):
    start(empty, f"exit {before}")
    empty.write("run.sh", f"{COPY}; exit {after}")
    verdict = empty.gate("blocked")
    assert ids(verdict["new"]) == ["(the exit of unit)"]
    empty.gate("pass", "--approve", verdict["approval"]["digest"])


@pytest.mark.parametrize("before, after", [(8, 8), (2, 1), (3, 2)])
def test_a_code_that_the_failures_explain_does_not(empty, before, after):
    start(empty, f"exit {before}")
    empty.edit("report.xml", '<failure message="it broke"/>', "")
    empty.write("run.sh", f"{COPY}; exit {after}")
    empty.gate("pass")


@pytest.mark.parametrize("words", [
    "⎯⎯⎯⎯ Unhandled Rejection ⎯⎯⎯⎯⎯\nError: mail is down",
    "FAIL Required test coverage of 90% not reached. Total coverage: 85.00%",
    "Segmentation fault (core dumped)",
])
def test_a_failure_that_only_the_console_shows_is_named(empty, words):
    start(empty, "exit 1")
    empty.write("run.sh", f"{COPY}; echo '{words}'; exit 1")
    assert ids(empty.gate("blocked")["new"]) == ["(outside the tests)"]
    empty.commit()
    empty.write("run.sh", f"{COPY}; echo '{words.replace('85', '86')}'; exit 1")
    empty.gate("pass", base="HEAD")


@pytest.mark.parametrize("ending, run, message", [
    ("echo '!!!! stopping after 1 failures !!!!'", "sh run.sh", "stopped before its last test"),
    ("true", "sh run.sh --bail", "--bail hides the tests"),
    ("false", 'sh run.sh && cp report.xml "$REPORT_DIR/e2e.xml"', "did not write $REPORT_DIR/e2e"),
])
def test_a_run_that_stops_at_an_old_failure_is_no_pass(empty, ending, run, message):
    start(empty, ending, run)
    assert message in empty.gate("inconclusive")["inconclusive"][0]


def test_a_second_runner_may_report_on_standard_output(empty):
    start(empty, "echo '1..1\nok 1 - other'; exit 1")
    empty.edit("run.sh", "ok 1", "not ok 1")
    assert ids(empty.gate("blocked")["new"]) == ["other"]


@pytest.mark.parametrize("events", [
    [("run", "A", ""), ("output", "A", "panic: no\n\ngoroutine 7 [running]:\n"), ("fail", "A", "")],
    [("run", "A", ""), ("fail", "A", ""), ("output", "", "panic: no\n\ngoroutine 7 [running]:\n")],
    [("run", "A", "")],
])
def test_an_old_end_of_a_go_program_is_no_pass(empty, events):
    lines = [json.dumps({"Package": "p", **dict(zip(("Action", "Test", "Output"), event))})
             for event in [*events, ("fail",)]]
    report = {"r": "\n".join(lines)}
    assert "cut off" in compare_files(empty, 2, report, report)["inconclusive"][0]
