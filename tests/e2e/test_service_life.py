"""Starting and stopping services, whatever they do."""

import signal
import time

import pytest
from project import START


def test_a_service_that_dies_at_once_has_its_output_shown(project):
    project.test(2, start="echo no database >&2; exit 3")
    assert "exited with 3 before it was ready" in project.errors
    assert "  no database" in project.errors


def test_a_crash_in_the_run_is_inconclusive_and_names_the_check(project):
    project.answer({"GET /b": [{"action": "crash"}]})
    project.test(2)
    for part in ("exited with 7", "GET /b :: required inputs", "out of cheese"):
        assert part in project.errors


def test_a_service_that_never_listens_is_stopped(project):
    project.test(2, "--ready-timeout", "0.3", start="sleep 60 & sleep 60")
    assert "not ready after 0.3 s" in project.errors


def test_a_command_that_starts_nothing_is_given_up_early(project):
    project.test(2, start="echo done")
    assert "not ready after 10 s" in project.errors and "exited with 0" in project.errors


def test_a_dead_service_cannot_be_compared_into_a_pass(project, port):
    url = f"http://127.0.0.1:{port}"
    project.run(2, "test", "openapi.json", "--url", url, "--record", "dead.json")
    assert f"cannot reach the service at {url}" in project.errors
    project.run(2, "compare", "dead.json", "dead.json")


@pytest.mark.parametrize("start", [f"{START} &", f"setsid {START} &", f"sleep 0.3; {START}"])
def test_a_late_or_detached_service_is_tested_and_stopped(project, start):
    assert len(project.test(0, start=start)["results"]) == 2


def test_readiness_waits_for_a_success(project):
    project.answer({"GET /up": [{"status": 503}, {"status": 503}, {}]})
    project.test(0, "--ready", "/up")
    assert [r["line"] for r in project.requests()] == ["GET /up"] * 3 + ["GET /a", "GET /b"]


def test_something_else_on_the_port_is_not_tested_instead(project, serve):
    project.test(2, "--url", serve())
    assert "already answers" in project.errors and project.requests() == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("step", ["setup", "start", "request"])
def test_an_interrupt_stops_everything_and_is_no_pass(project, step, number):
    stall = {step: 'echo {} > "$REQUEST_LOG"; sleep 60'} if step != "request" else {}
    project.configure(stop='touch "$TMPDIR/stopped"', **stall)
    project.answer({"GET /a": [{"delay": 60}]})
    project.branch()
    project.write(".specgate/verdict.json", {"verdict": "pass"})

    process = project.spawn("gate", "--base", "main")
    while not project.log.exists():
        assert process.poll() is None
        time.sleep(0.01)
    process.send_signal(number)
    output, errors = process.communicate(timeout=30)

    assert (process.returncode, output) == (2, "") and "interrupted" in errors
    assert (project.scratch / "stopped").exists()
    assert not (project.root / ".specgate/verdict.json").exists()
    project.assert_nothing_left()
