"""No failure is passed over, whichever file or total it is in."""

import pytest
from suite_reports import compare_files, junit, record, statuses

GREEN = {"r.xml": junit({"adds": "passed"})}
UNLISTED = {"a": "passed", "(unlisted failures)": "failed"}


@pytest.mark.parametrize("text, expected", [
    ("""<test-run failed="2"><test-suite type="Assembly" name="Shop.dll" result="Failed">
        <test-suite name="S" fullname="S" result="Failed" site="TearDown">
          <test-case name="a" fullname="S.a" result="Passed"/>
          <test-case name="b" fullname="S.b" result="Failed"/>
          <test-case name="c" fullname="S.c" result="Skipped" label="Ignored"/>
        </test-suite></test-suite></test-run>""",
     {"S": "failed", "S.a": "passed", "S.b": "failed", "S.c": "skipped"}),
    ("""<test-results errors="1" failures="1"><test-suite name="S" success="False"><results>
          <test-case name="a" executed="True" success="True"/>
          <test-case name="b" executed="True" success="False"/>
          <test-case name="c" executed="True" result="Error"/><test-case name="d" executed="False"/>
        </results></test-suite></test-results>""",
     {"a": "passed", "b": "failed", "c": "failed", "d": "skipped"}),
    ("""<assemblies><assembly name="Shop.dll" failed="1" errors="1">
          <errors><error type="fixture-cleanup" name="Db"/></errors><collection>
          <test name="a" result="Pass"/><test name="b" result="Fail"/><test name="c" result="Skip"/>
        </collection></assembly></assemblies>""",
     {"Db :: fixture-cleanup": "failed", "a": "passed", "b": "failed", "c": "skipped"}),
    ('<testsuites errors="1"><testsuite><testcase name="a"/></testsuite></testsuites>', UNLISTED),
    ('<test-run failed="1"><test-case name="a" result="Passed"/></test-run>', UNLISTED),
    ('<assembly failed="1"><class><test name="a" result="Pass"/></class></assembly>', UNLISTED),
    ("""<TestRun><Results><UnitTestResult testName="a" outcome="Passed"/></Results>
        <ResultSummary><Counters failed="1"/></ResultSummary></TestRun>""", UNLISTED),
    ({"results": {"summary": {"failed": 1}, "tests": [{"name": "a", "status": "passed"}]}},
     UNLISTED),
    ("1..1\nok 1 - a\n# fail 1\n", UNLISTED),
    ('<testsuite failures="1"><testcase name="a"><flakyFailure/></testcase></testsuite>',
     {"a": "flaky"}),
])
def test_each_failure_of_a_report_is_a_result(empty, text, expected):
    empty.write("report", text)
    assert statuses(record(empty, "report")) == expected


def ng(name, status):
    return f'<testng-results><test-method name="{name}" status="{status}"/></testng-results>'


@pytest.mark.parametrize("name, text", [
    ("testng-results.xml", ng("pays", "PASS")),
    ("testng-results.xml", ng("adds", "FAIL")),
    ("o.xml", '<robot><suite><test name="pays"><status status="FAIL"/></test></suite></robot>'),
    ("o.xml", '<x:testsuite xmlns:x="x"><x:testcase name="pays"/></x:testsuite>'),
    ("o.json", {"testResults": [{"assertionResults": [{"title": "pays", "status": "failed"}]}]}),
    ("o.json", {"stats": {"tests": 1, "failures": 1}}),
    ("o.json", [{"elements": [{"name": "pays", "steps": [{"result": {"status": "failed"}}]}]}]),
    ("o.jsonl", '{"type": "suite"}\n{"type": "test", "name": "pays", "event": "failed"}'),
    ("junit.xml.gz", "packed"),
])
def test_a_report_that_is_not_read_is_no_pass(empty, name, text):
    assert name in compare_files(empty, 2, GREEN, {**GREEN, name: text})["inconclusive"][0]


def test_other_files_beside_the_reports_are_harmless(empty):
    others = {
        "testng-results.xml": ng("adds", "PASS"),
        "coverage.xml": '<coverage><testproject/><line status="failed"/></coverage>',
        "coverage.json": {"tests/a.py": {"summary": {"covered_lines": 3}}},
        "answer.json": {"status": "failed", "latest": True},
        "service.jsonl": '{"event": "error"}\n{"event": "ok"}',
        "run.log": "FAILED to reach the cache",
        "page.png": "",
    }
    compare_files(empty, 0, GREEN, {**GREEN, **others})


LONG = "x" * 1_000_000


@pytest.mark.parametrize("report", [
    lambda: f'<testsuite name="{LONG}">' + '<testcase name="a"/>' * 1000 + "</testsuite>",
    lambda: f'<testsuite file="{LONG}">' + '<testcase name="a"/>' * 1000 + "</testsuite>",
    lambda: f'<testsuite name="{LONG}">' + '<testsuite errors="1"/>' * 1000 + "</testsuite>",
    lambda: "1..1\n" + "    ok\n" * 1000 + f"ok 1 - {LONG}\n",
    lambda: f"{LONG}.t ..\n1..1000\n" + "ok - a\n" * 1000,
    lambda: f'<assembly name="{LONG}"><class>' + "<test/>" * 1000 + "</class></assembly>",
    lambda: f'<TestRun><TestDefinitions><a id="1"><TestMethod className="{LONG}"/></a>'
            "</TestDefinitions><Results>" + '<r testId="1"/>' * 1000 + "</Results></TestRun>",
])
def test_a_long_name_is_not_copied_for_each_test(empty, report):
    empty.write("report", report())
    empty.run(2, "record", "report")
    assert "shorter names" in empty.errors
