"""`record` and `compare` on other runners' reports."""

import json
import random
import uuid

import pytest
from suite_reports import compare, ids, junit, record, statuses


def go(*events):
    keys = ("Action", "Test")
    lines = [{"Time": "t", "Package": "shop", **dict(zip(keys, e.split()))} for e in events]
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)


def ctrf(*tests):
    return json.dumps({"results": {"tool": {"name": "x"}, "tests": list(tests)}})


def trx(results, summary=""):
    return f"<TestRun><Results>{results}</Results>{summary}</TestRun>"


def compare_reports(project, code, base, head):
    project.write("base.xml", junit(base))
    project.write("head.xml", junit(head))
    return compare(project, code, "base.xml", "head.xml")


@pytest.mark.parametrize(
    "text, expected",
    [
        (junit([("a", "passed"), ("a", "failed")]), {"a": "passed", "a <#2>": "failed"}),
        (junit([("a", "skipped"), ("a", "passed")]), {"a": "passed"}),
        (
            '<testsuite failures="3"><testcase name="a"/></testsuite>',
            {"a": "passed", "(unlisted failures)": "failed"},
        ),
        ('<testsuite name="db"><error message="no socket"/></testsuite>', {"db": "failed"}),
        ("1..2\nok 1 - a # SKIP later\nnot ok 2 - b # TODO\n", {"a": "skipped", "b": "skipped"}),
        ("1..1\n    not ok 1 - b\n    1..1\nnot ok 1 - a\n", {"a :: b": "failed"}),
        ("1..1\n    ok 1 - b\n    1..1\nnot ok 1 - a\n", {"a": "failed", "a :: b": "passed"}),
        ("1..1\n\033[31mnot ok 1\033[0m - a\n", {"a": "failed"}),
        ("1..3\nok 1 - a\nBail out! no db\n", {"a": "passed", "Bail out!": "failed"}),
        (go("run A", "fail A", "fail", "run A", "pass A", "pass"), {"shop :: A": "flaky"}),
        (go("run A", "pass A", "run A", "fail A", "fail"), {"shop :: A": "failed"}),
        (
            '<testsuites><testcase classname="test" name="a"/>'
            '<testcase classname="test" name="a"><failure/></testcase></testsuites>',
            {"a": "passed", "a <#2>": "failed"},
        ),
        (go("run A"), {"shop :: A": "failed"}),
        ('1..1\n{"Effect":"Allow","Action":"s3:*"}\nnot ok 1 - a\n', {"a": "failed"}),
        ("<!DOCTYPE testsuite>" + junit({"a": "passed"}), {"a": "passed"}),
        ("# shop\n./a.go:3: undefined: x\nFAIL\tshop [build failed]\n", {"shop": "failed"}),
        (ctrf({"name": "a", "status": "passed", "retries": "1"}), {"a": "flaky"}),
        (trx('<UnitTestResult testName="a" outcome="Timeout"/>'), {"a": "failed"}),
        (
            trx('<UnitTestResult testName="a" outcome="Passed"/>',
                '<ResultSummary outcome="Aborted"/>'),
            {"a": "passed", "the test run": "failed"},
        ),
    ],
)
def test_a_report_is_known_by_its_content(empty, text, expected):
    empty.write("report", text)
    assert statuses(record(empty, "report")) == expected


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "it is empty"),
        ("all good\n", "report:1: this is not a run record, nor a report"),
        ('<testsuites tests="5"/>', "holds no tests"),
        (junit({"a": "passed", "b": "passed"})[:-14], "report:3: this report is cut off"),
        ("<log/>" + junit({"a": "passed", "b": "failed"})[:-40], "this report is cut off"),
        (
            '<!DOCTYPE testsuite [<!ENTITY f "<failure/>">]>' + junit({"a": "&f;"}),
            "declares XML entities",
        ),
        ("1..3\nok 1\nok 2\n", "it plans 3 tests, and holds 2"),
        ("TAP version 13\nok 1\n", "cut off"),
        (go("run A", "pass A", "pass")[:-9], "report:3: this event is cut off"),
        (go("start", "run A", "pass A"), "the package shop has no result"),
        (ctrf({"name": "a", "status": "passed"})[:-4], "cut off"),
        (ctrf({"name": "a", "status": "green"}), "report:1: a test's status must be"),
    ],
)
def test_a_report_that_is_not_whole_is_inconclusive(empty, text, message):
    empty.write("report", text)
    empty.write("earlier.json", "kept")
    empty.run(2, "record", "report", "--out", "earlier.json")
    assert message in empty.errors
    assert (empty.root / "earlier.json").read_text() == "kept"
    empty.write("good.xml", junit({"a": "passed"}))
    compare(empty, 2, "report", "good.xml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_encodings_and_line_ends_make_no_difference(empty, encoding):
    text = junit({"café": "failed"}).replace("\n", "\r\n")
    (empty.root / "report.xml").write_bytes(text.encode(encoding))
    assert statuses(record(empty, "report.xml")) == {"café": "failed"}


def test_folders_and_globs_hold_reports_among_other_files(empty):
    empty.write("out/a.xml", junit({"a": "passed"}))
    empty.write("out/deep/b.tap", "1..1\nnot ok 1 - b\n")
    empty.write("out/coverage.xml", "<coverage/>")
    empty.write("out/notes.txt", "nothing")
    assert statuses(record(empty, "out")) == {"a": "passed", "b": "failed"}
    assert statuses(record(empty, "out/**/*.tap")) == {"b": "failed"}
    assert statuses(record(empty, "*/a.xml")) == {"a": "passed"}
    empty.run(2, "record", "out", "missing/*.xml")
    for name, text in (("out/cut.xml", ""), ("out/cut.json", '{"reportFormat": "CTRF", "res')):
        empty.write(name, text)
        empty.run(2, "record", "out")
        (empty.root / name).unlink()


def test_an_earlier_record_among_the_reports_is_not_read(empty):
    empty.write("out/other.json", {"results": [{"title": "of another tool"}]})
    for status, name in (("failed", "base"), ("passed", "head")):
        empty.write("out/a.xml", junit({"a": status}))
        assert statuses(record(empty, "out", "--out", f"out/{name}.json")) == {"a": status}
    empty.run(2, "record", "out/a.xml", "--out", "out/a.xml")


@pytest.mark.parametrize(
    "first, second, id",
    [
        (f"t[{uuid.UUID(int=1)}]", f"t[{uuid.UUID(int=2)}]", "t[<uuid>]"),
        ("t[2026-01-31T09:30:00.5Z]", "t[2026-02-01 10:00:01]", "t[<time>]"),
        ("t 1769851800123", "t 1769851900456", "t <time>"),
        ("t[<C at 0x7f01>]", "t[<C at 0x7fb44ec40e50>]", "t[<C at <address>>]"),
        ("t(Cart@1b6d3586)", "t(Cart@74a14482)", "t(Cart@<address>)"),
        ("t[127.0.0.1:40001]", "t[127.0.0.1:51234]", "t[127.0.0.1:<port>]"),
        ("/ci/my base/a.test.js", "/srv/head/a.test.js", "<dir>/a.test.js"),
        ("t[/tmp/x1/data.csv]", "t[/home/ci/w/data.csv]", "t[<dir>/data.csv]"),
        (r"t[C:\a\b\data.csv]", r"t[D:\w\data.csv]", "t[<dir>/data.csv]"),
        ("GET /home/feed/7", "GET /home/feed/7", "GET /home/feed/7"),
        ("t[/orders/7-2026-01-31-0xff]",) * 3,
    ],
)
def test_ids_hold_across_runs(empty, first, second, id):
    verdict = compare_reports(empty, 0, {first: "failed"}, {second: "failed"})
    assert ids(verdict["pre_existing"]) == [id]


def test_namesakes_are_never_taken_for_each_other(empty):
    chance = random.Random(7)
    names = [f"t[{uuid.UUID(int=chance.getrandbits(128))}]" for _ in range(6)]
    for _ in range(10):
        old, new = chance.sample(names, 2)
        base, head = (
            {name: "failed" if name == broken else "passed" for name in chance.sample(names, 6)}
            for broken in (old, new)
        )
        verdict = compare_reports(empty, 1, base, head)
        assert [len(verdict[key]) for key in ("new", "fixed", "vanished")] == [1, 1, 0]
    assert f"reported as {new}" in empty.run(1, "compare", "base.xml", "head.xml")


def test_a_flake_blocks_only_in_a_new_test(empty):
    assert ids(compare_reports(empty, 0, {"a": "passed"}, {"a": "flaky"})["flaky"]) == ["a"]
    verdict = compare_reports(empty, 1, {"a": "passed"}, {"a": "passed", "b": "flaky"})
    assert ids(verdict["flaky"]) == ["b"]


def test_a_failing_test_cannot_be_skipped_or_dropped(empty):
    base = {"a": "failed", "b": "failed", "c": "passed"}
    verdict = compare_reports(empty, 1, base, {"a": "skipped", "c": "passed"})
    assert ids(verdict["vanished"]) == ["a", "b"]


def test_a_repaired_build_is_fixed_and_has_not_vanished(empty):
    empty.write("base.jsonl", go("start", "fail"))
    empty.write("head.jsonl", go("start", "run A", "pass A", "pass"))
    assert ids(compare(empty, 0, "base.jsonl", "head.jsonl")["fixed"]) == ["shop"]
    assert ids(compare(empty, 1, "head.jsonl", "base.jsonl")["new"]) == ["shop"]


def test_records_of_several_suites_keep_their_tests_apart(empty):
    for name, status in (("unit", "passed"), ("slow", "failed")):
        empty.write("report.xml", junit({"a": status}))
        record(empty, "report.xml", "--name", name, "--out", f"{name}.json")
    merged = record(empty, "unit.json", "slow.json")
    assert statuses(merged) == {"a": "failed", "a [unit]": "passed"}
