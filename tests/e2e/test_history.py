"""History: the backlog, reuse of base, upkeep, and what must not harm it."""

import contextlib
import json
import sqlite3
import time

import pytest
from project import START, WRONG, check_format, operation, operations, spec
from suite_reports import backlog, ids, junit, record

HISTORY = ".specgate/history.db"


def sql(project, statement):
    with contextlib.closing(sqlite3.connect(project.root / HISTORY)) as database, database:
        return database.execute(statement).fetchall()


def add_run(project, **tests):
    project.write("../report.xml", junit(tests))
    project.run(0, "record", "../report.xml")


def history(project, *arguments):
    output = project.run(0, "history", *arguments, "--format=json")
    counts = check_format(json.loads(output), "history")
    return counts["runs"], counts["held"]


def is_reused(verdict):
    return any("reused the recorded base" in note for note in verdict["notes"])


@pytest.fixture
def suite(empty):
    """Its test fails with the words in $TMPDIR/weather, or else in `fault`, if there are any."""
    words = '$(cat "$TMPDIR/weather" fault)'
    script = f'[ -z "{words}" ] && echo ok 1 a || echo "not ok 1 a\n# {words}"'
    empty.write("../scratch/weather", "")
    empty.write("fault", "")
    empty.write("specgate.yaml", {"suites": [{"name": "unit", "run": f"echo 1..1; {script}"}]})
    empty.branch()
    return empty


def test_the_backlog_follows_failures_from_commit_to_commit(empty):
    assert backlog(empty)["failures"] == [] and not (empty.root / ".specgate").exists()
    empty.branch()
    commits, trends = [], []
    for tests in (
        {"a": "failed", "b": "passed", "c": "passed", "d": "failed"},
        {"a": "failed", "b": "failed", "c": "flaky", "d": "failed"},
        {"a": "passed", "b": "failed", "c": "passed"},
        {"a": "failed", "b": "failed", "c": "passed"},
    ):
        empty.commit()
        commits.append(empty.git("rev-parse", "HEAD").strip())
        add_run(empty, **tests)
        trends.append(backlog(empty)["trend"])
    assert trends == ["steady", "growing", "shrinking", "growing"]
    found = backlog(empty)
    assert [run["standing"] for run in found["runs"]] == [2, 4, 2, 3]
    keys = ("id", "status", "first_seen_commit", "age_runs", "flake_rate")
    assert [tuple(failure[key] for key in keys) for failure in found["failures"]] == [
        ("a", "failed", commits[3], 1, 0),
        ("b", "failed", commits[1], 3, 0),
        ("c", "flaky", commits[1], 3, 0.25),
    ]
    assert "flaked in 1 of 4 runs (25%)" in empty.run(0, "backlog")
    assert empty.git("status", "--porcelain") == ""
    empty.git("switch", "--quiet", "main")
    assert backlog(empty)["runs"] == [] and len(backlog(empty, "--all")["runs"]) == 4


def test_a_flake_leaves_the_backlog_after_twenty_passes(empty):
    for status in ["flaky"] + ["passed"] * 19:
        add_run(empty, a=status)
    assert ids(backlog(empty)["failures"]) == ["a"]
    add_run(empty, a="passed")
    assert backlog(empty)["failures"] == []


def test_what_is_pending_stays_in_the_backlog(empty):
    result = {"id": "a", "status": "skipped", "pending": "next sprint"}
    empty.write("run.json", {"format": 1, "results": [result]})
    record(empty, "run.json")
    assert [(f["status"], f["pending"]) for f in backlog(empty)["failures"]] == [
        ("pending", "next sprint")
    ]


def test_runs_of_test_and_of_the_gate_form_one_line_by_endpoint(project):
    project.answer({"GET /a": WRONG})
    project.branch()
    project.test(1)
    project.test(0, "--only", "GET /b")
    project.test(1, "--no-history")
    assert operations(backlog(project)["failures"]) == ["GET /a"]
    project.answer({})
    assert not is_reused(project.gate("pass"))
    found = backlog(project)
    assert [run["kind"] for run in found["runs"]] == ["base", "test", "test", "head"]
    assert found["failures"] == []

    project.answer({"GET /a": WRONG, "GET /b": WRONG})
    verdict = project.gate("blocked")
    assert is_reused(verdict) and project.errors.count("at base: start") == 1
    assert operations(verdict["new"]) == ["GET /b"]


def test_base_is_reused_only_while_all_else_is_the_same(suite):
    assert [is_reused(suite.gate("pass")) for _ in range(2)] == [False, True]
    assert "at base" not in suite.errors
    assert not is_reused(suite.gate("pass", "--no-reuse"))
    suite.edit("specgate.yaml", '"name"', '"env": {"A": "${MODE:-1}"}, "name"')
    assert [is_reused(suite.gate("pass")) for _ in range(2)] == [False, True]
    suite.env["MODE"] = "2"
    assert not is_reused(suite.gate("pass"))
    sql(suite, "UPDATE bases SET time = time - 25 * 3600 * 1000")
    assert not is_reused(suite.gate("pass"))
    suite.commit()
    assert not is_reused(suite.gate("pass", base="HEAD"))
    suite.git("add", "--force", HISTORY)
    assert not is_reused(suite.gate("pass", base="HEAD"))


def test_a_failure_of_the_machine_in_a_recorded_base_hides_no_fault(suite):
    suite.write("../scratch/weather", "the disk is full\n")
    assert ids(suite.gate("pass")["pre_existing"]) == ["a"]
    suite.write("../scratch/weather", "")
    suite.write("fault", "the total is wrong\n")
    assert ids(suite.gate("blocked")["new"]) == ["a"]


@pytest.mark.parametrize("down", ["abc", "a"])
def test_an_outage_in_a_recorded_base_hides_no_fault(project, down):
    paths = {f"/{name}": {"get": operation()} for name in "abcd"}
    project.write("openapi.json", spec(paths=paths))
    project.configure(start=START.replace("answers.json", '"$(cat "$TMPDIR/script")"'))
    well = {f"GET {path}": [{}] for path in paths}
    project.answer(well)
    project.write("outage.json", {**well, **{f"GET /{name}": WRONG for name in down}})
    project.branch()
    project.write("../scratch/script", "outage.json")
    project.gate("pass")
    project.write("../scratch/script", "answers.json")
    project.answer({**well, "GET /a": WRONG})
    assert operations(project.gate("blocked")["new"]) == ["GET /a"]


@pytest.mark.parametrize("harm", ["garbage", "folder", "later"])
def test_a_history_that_cannot_be_used_changes_no_verdict(suite, harm):
    path = suite.root / HISTORY
    if harm == "later":
        add_run(suite, a="passed")
        sql(suite, "PRAGMA user_version = 99")
    else:
        suite.write(HISTORY if harm == "garbage" else f"{HISTORY}/file", "no database" * 100)
    before = path.is_file() and path.read_bytes()
    assert "history was left out" in suite.gate("pass")["notes"][0]
    suite.write("fault", "wrong\n")
    suite.gate("blocked")
    add_run(suite, a="failed")
    assert "warning: history was left out" in suite.errors
    suite.run(2, "backlog")
    assert before == (path.is_file() and path.read_bytes())


def test_writers_may_overlap_and_be_killed(empty):
    empty.write("small.xml", junit({f"t{number}": "failed" for number in range(200)}))
    writers = [empty.spawn("record", "small.xml") for _ in range(12)]
    assert [writer.communicate()[1] for writer in writers] == [""] * 12

    empty.write("large.xml", junit({f"t{number}": "passed" for number in range(100_000)}))
    size = (empty.root / HISTORY).stat().st_size
    writer = empty.spawn("record", "large.xml")
    while (empty.root / HISTORY).stat().st_size == size and writer.poll() is None:
        time.sleep(0.001)
    writer.kill()
    writer.communicate()
    assert (empty.root / f"{HISTORY}-journal").exists(), "it was not killed while writing"
    assert [run["standing"] for run in backlog(empty)["runs"]] == [200] * 12
    assert sql(empty, "PRAGMA integrity_check") == [("ok",)]


def test_histories_are_exported_merged_and_pruned(empty):
    for name in ("one", "two"):
        add_run(empty, **{name: "failed"})
        assert history(empty, "export", f"{name}.db") == (1, 1)
        assert history(empty, "prune", "--keep=0") == (1, 0)
    empty.write("bad.db", "no database" * 100)
    empty.run(2, "history", "merge", "one.db", "bad.db")
    assert "bad.db: this is no history" in empty.errors
    assert history(empty, "merge", "two.db", "one.db", "two.db") == (2, 2)
    assert history(empty, "merge", "one.db") == (0, 2)
    assert ids(backlog(empty)["failures"]) == ["two"]

    sql(empty, "UPDATE runs SET time = time - 9 * 86400000 WHERE id = 2")
    assert backlog(empty)["failures"][0]["age_days"] == 9
    assert history(empty, "prune", "--days=7") == (1, 1)
    assert sql(empty, "SELECT name FROM checks") == [("one",)]
    empty.run(2, "history", "prune")
