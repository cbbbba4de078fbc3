"""How the gate runs `suites`, and when their results are no evidence."""

import pytest
from project import operation, spec
from suite_reports import ids, junit, record

COPY = 'cp report.xml "$REPORT_DIR"'


def start(project, tests=None, **keys):
    project.write("report.xml", junit(tests or {"a": "passed", "b": "failed"}))
    project.write("run.sh", COPY)
    project.write("specgate.yaml", {"suites": [{"name": "unit", "run": "sh run.sh", **keys}]})
    project.branch()


@pytest.mark.parametrize(
    "script, message",
    [
        ("echo oh no", "exited with 0, and it wrote no report into $REPORT_DIR\nIts output ends"),
        ('touch "$REPORT_DIR/r.xml"', "it is empty"),
        ('head -c 40 report.xml >"$REPORT_DIR/r.xml"', "$REPORT_DIR/r.xml:2: this report is cut"),
        ('echo "<testsuites/>" >"$REPORT_DIR/r.xml"', "holds no tests"),
        ('echo "1..1\nok 1 - a"; exit 3', "exited with 3, and its report holds no failure"),
        (f"{COPY}; kill -SEGV $$", "ended by signal 11"),
    ],
)
def test_a_run_without_a_whole_report_is_inconclusive(empty, script, message):
    start(empty)
    empty.write("run.sh", script)
    assert message in empty.gate("inconclusive")["inconclusive"][0]


def test_a_suite_that_hangs_is_stopped(empty):
    start(empty, timeout="2s")
    empty.write("run.sh", f"{COPY}; sleep 600")
    assert "timed out after 2 s" in empty.gate("inconclusive")["inconclusive"][0]


def test_a_failed_setup_is_a_named_failure_and_can_be_repaired(empty):
    empty.write("build.sh", "true")
    start(empty, {"a": "passed"}, setup="sh build.sh")
    empty.write("build.sh", "echo no such type; false")
    verdict = empty.gate("blocked")
    assert ids(verdict["new"]) == ["setup"] and verdict["vanished"] == []
    assert "no such type" in verdict["new"][0]["violations"][0]["message"]

    empty.commit()
    empty.gate("inconclusive", base="HEAD")
    empty.write("build.sh", "true")
    assert "head is fully green" in empty.gate("pass", base="HEAD")["notes"][-1]


@pytest.mark.parametrize("after, outcome", [("passed", "pass"), ("failed", "blocked")])
def test_a_hook_that_fails_once_is_a_flake_and_hides_nothing(empty, after, outcome):
    start(empty, {"a": "passed", "b": "passed"})
    empty.write("once.xml", junit({"a": "passed", '"before all" hook': "failed"}))
    empty.write("report.xml", junit({"a": "passed", "b": after}))
    empty.write("run.sh", f'mv once.xml "$REPORT_DIR" || {COPY}')
    verdict = empty.gate(outcome)
    assert (ids(verdict["flaky"]), verdict["vanished"]) == (['"before all" hook'], [])
    assert ids(verdict["new"]) == ([] if after == "passed" else ["b"])


def test_fixtures_that_fail_on_both_sides_prove_nothing(empty):
    start(empty, {"a": '<error message="failed on setup with no database"/>'})
    assert "none of the suite's tests could start" in empty.gate("inconclusive")["inconclusive"][0]


def test_commands_get_their_folder_and_variables_and_leak_no_secret(empty):
    empty.env["SHOP_TOKEN"] = "s3cr3t-of-the-shop"
    empty.write("app/run.sh", 'echo "1..1\nnot ok 1 - $WORD $KEY\n# $KEY $(cat made)"')
    variables = {"WORD": "in-app", "KEY": "${SHOP_TOKEN}"}
    start(empty, dir="app", env=variables, setup='echo "$SPECGATE_SIDE" >made')
    (failure,) = empty.gate("pass")["pre_existing"]
    assert failure["id"] == "in-app [redacted]"
    assert failure["violations"][0]["message"] == "[redacted] head"
    files = [path for path in (empty.root / ".specgate").rglob("*") if path.is_file()]
    assert "history.db" in [file.name for file in files]
    assert not any(b"s3cr3t" in file.read_bytes() for file in files)

    del empty.env["SHOP_TOKEN"]
    assert "specgate.yaml:3: ${SHOP_TOKEN}" in empty.gate("inconclusive")["inconclusive"][0]


def test_the_checkouts_own_path_is_no_part_of_a_name(empty):
    start(empty, run='echo "1..2\nok 1 - in $PWD\nnot ok 2 - reads $PWD/data/a.csv twice"')
    assert ids(empty.gate("pass")["pre_existing"]) == ["reads <dir>/a.csv twice"]


def test_an_edited_test_is_found_by_the_end_of_its_title(empty):
    empty.write("cart.test.js", "it('adds up', () => {\n  one();\n});\nit('empties', () => {});")
    start(empty, {"cart adds up": "passed", "cart empties": "passed"})
    empty.edit("cart.test.js", "one();", "one();\n  two();")
    empty.write("report.xml", junit({"cart adds up": "flaky", "cart empties": "flaky"}))
    assert [entry["blocks"] for entry in empty.gate("blocked")["flaky"]] == [True, False]


def test_a_base_that_runs_heads_files_is_no_evidence(empty):
    start(empty, run=f"cp '{empty.root}/report.xml' \"$REPORT_DIR\"")
    empty.write("report.xml", junit({"a": "failed", "b": "failed"}))
    assert "which is head's" in empty.gate("inconclusive")["inconclusive"][0]


def test_a_suite_is_skipped_outside_its_paths_and_cannot_be_dropped(empty):
    start(empty, paths=["report.xml", "run.sh"])
    empty.write("notes.md", "words")
    assert "unit: skipped" in empty.gate("pass")["notes"][0]
    empty.edit("specgate.yaml", '"report.xml",', "")
    empty.write("report.xml", junit({"a": "failed", "b": "failed"}))
    verdict = empty.gate("blocked")
    assert ids(verdict["new"]) == ["a"] and verdict["loosenings"][0]["kind"] == "config_weakened"
    empty.write("specgate.yaml", {"suites": []})
    assert empty.gate("blocked")["loosenings"][0]["before"] == "the suite unit is run"


def test_a_renamed_suite_keeps_its_failures_and_shows_its_new_command(empty):
    start(empty)
    empty.write("specgate.yaml", {"suites": [{"name": "fast", "run": "sh ./run.sh"}]})
    verdict = empty.gate("pass")
    assert ids(verdict["pre_existing"]) == ["b"] and "`run` changed" in verdict["notes"][0]


def test_suites_run_beside_an_api(project):
    suites = [{"name": name, "run": f'cp {name}.xml "$REPORT_DIR"'} for name in ("one", "two")]
    project.edit("specgate.yaml", '"policy"', f'"suites": {suites}, "policy"')
    project.write("one.xml", junit({"a": "failed"}))
    project.write("two.xml", junit({"a": "passed"}))
    project.branch()
    project.write("two.xml", junit({"a": "failed"}))
    for arguments in ((), ("--base-record", ".specgate/base.json")):
        verdict = project.gate("blocked", *arguments)
        assert (ids(verdict["new"]), ids(verdict["pre_existing"])) == (["a [two]"], ["a [one]"])
    assert "at base" not in project.errors


def test_a_record_from_ci_stands_in_for_base(empty):
    start(empty)
    record(empty, "report.xml", "--out", "../base.json")
    empty.write("report.xml", junit({"a": "failed", "b": "failed"}))
    assert ids(empty.gate("blocked", "--base-record", "../base.json")["new"]) == ["a"]
    assert "at base" not in empty.errors

    empty.commit()
    record(empty, "report.xml", "--commit=HEAD", "--out", "../base.json")
    assert "stale" in empty.gate("inconclusive", "--base-record", "../base.json")["inconclusive"][0]


def test_a_test_may_go_with_its_operation(empty):
    tests = {
        name: f'def test_{name}(client):\n    assert client.get("/{name}").status_code == 200\n'
        for name in "ab"
    }
    empty.write("openapi.json", spec())
    empty.write("test_api.py", tests["a"] + tests["b"])
    start(empty, {"test_api.test_a": "passed", "test_api.test_b": "passed"})
    empty.write("test_api.py", tests["a"])
    empty.write("report.xml", junit({"test_api.test_a": "passed"}))
    verdict = empty.gate("blocked")
    assert ids(verdict["vanished"]) == ["test_api.test_b"]
    empty.gate("pass", "--approve", verdict["approval"]["digest"])
    empty.write("openapi.json", spec(paths={"/a": {"get": operation()}}))
    assert empty.gate("pass")["vanished"] == []
