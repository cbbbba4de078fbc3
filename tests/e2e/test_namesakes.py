"""Tests that share a name stay apart, in every format."""

import json

import pytest
from suite_reports import compare_files, ids, junit, record

WORDS = {"P": "passed", "F": "failed", "S": "skipped"}


def titles(outcomes, name="adds up"):
    return {"r.xml": junit([(name, WORDS[letter]) for letter in outcomes])}


def projects(outcomes):
    suites = [junit({"a": WORDS[letter]}).replace("<testsuite", f'<testsuite hostname="p{n}"')
              for n, letter in enumerate(outcomes)]
    return {"r.xml": f"<testsuites>{''.join(suites)}</testsuites>"}


def files(pattern):
    return lambda outcomes: {
        pattern.format(n): junit({"a": WORDS[letter]}) for n, letter in enumerate(outcomes)
    }


def tap(outcomes):
    points = "".join(f"{'not ' * (letter == 'F')}ok - a b\n" for letter in outcomes)
    return {"r.tap": f"1..{len(outcomes)}\n{points}"}


def ctrf(outcomes):
    tests = [{"name": "a b", "status": WORDS[letter]} for letter in outcomes]
    return {"r.json": {"results": {"tests": tests}}}


def go(outcomes):
    events = [{"Action": WORDS[letter][:4], "Package": "p", "Test": "A"} for letter in outcomes]
    return {f"go1.2{n}/r.jsonl": json.dumps(event) for n, event in enumerate(events)}


def frameworks(outcomes):
    """The files' names tell nothing: here they go by the outcome."""
    return {
        f"{letter}{n}.trx": f"""<TestRun><Results>
          <UnitTestResult testId="1" testName="a" outcome="{WORDS[letter].title()}"/></Results>
          <TestDefinitions><UnitTest id="1"><TestMethod codeBase="bin/net{n}.0/Shop.dll"/>
          </UnitTest></TestDefinitions></TestRun>"""
        for n, letter in enumerate(outcomes)
    }


def records(outcomes):
    violations = {"P": [], "F": [{"id": "failed"}]}
    return {
        f"py31{n}.json": {
            "format": 1,
            "sources": [{"name": "s", "suite": True, "edition": 2}],
            "results": [
                {"id": "a", "source": "s", "status": WORDS[it], "violations": violations[it]}
            ],
        }
        for n, it in enumerate(outcomes)
    }


LAYOUTS = [titles, projects, files("py31{}/r.xml"), files("junit-node2{}.xml"), tap, ctrf, go,
           frameworks, records]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_red_test_hides_nothing_of_its_namesake(empty, layout):
    assert len(compare_files(empty, 0, layout("FP"), layout("FP"))["pre_existing"]) == 1
    assert len(compare_files(empty, 1, layout("FP"), layout("FF"))["new"]) == 1
    assert len(compare_files(empty, 1, layout("FP"), layout("PF"))["new"]) == 1
    assert len(compare_files(empty, 1, layout("FP"), layout("F"))["vanished"]) == 1
    assert len(compare_files(empty, 1, layout("PF"), layout("P"))["vanished"]) == 1
    compare_files(empty, 0, layout("FP"), layout("FPP"))


def test_a_namesake_may_be_put_before_a_red_test(empty):
    compare_files(empty, 0, titles("FP"), titles("PFP"))
    compare_files(empty, 0, titles("F"), titles("PF"))


@pytest.mark.parametrize("before, after", [
    (("shard-1/r.xml", "shard-2/r.xml"), ("shard-2/r.xml", "shard-1/r.xml")),
    (("r-1769851800123.xml", "r-1769851800456.xml"),
     ("r-1769859900456.xml", "r-1769859900123.xml")),
    (("r.0a1b2c3d.xml", "r.9f8e7d6c.xml"), ("r.e5f6a7b8.xml", "r.1c2d3e4f.xml")),
    (("py311/r.xml", "py312/r.xml"), ("py313/r.xml", "py312/r.xml")),
])
def test_the_names_of_reports_may_change(empty, before, after):
    reports = [junit({"a": "failed"}), junit({"a": "passed"})]
    verdict = compare_files(empty, 0, dict(zip(before, reports)), dict(zip(after, reports)))
    assert verdict["fixed"] == []


def test_the_machine_is_no_part_of_a_name(empty):
    def on(*machines):
        return {f"py31{n}/r.xml": text.replace("<testsuite", f'<testsuite hostname="{machines[n]}"')
                for n, text in enumerate([junit({"a": "failed"}), junit({"a": "passed"})])}

    compare_files(empty, 0, on("one", "two"), on("two", "one"))


def test_a_retry_that_head_does_not_need_has_not_vanished(empty):
    compare_files(empty, 0, titles("FFP", "adds()"), titles("P", "adds()"))
    green = {"r.xml": junit({"a": "passed"})}
    compare_files(empty, 0, {"r.xml": junit({"a": "failed"}), "rerun.xml": green["r.xml"]}, green)
    compare_files(empty, 1, titles("FP"), titles("P"))


def test_pytests_entries_for_one_test_are_one_result(empty):
    text = junit([("a", "passed"), ("a", "failed"), ("a", '<error message="on teardown"/>')])
    empty.write("r.xml", text.replace("<testsuite", '<testsuite name="pytest"'))
    (result,) = record(empty, "r.xml")["results"]
    assert result["signatures"][0]["text"] == "it broke\non teardown"


@pytest.mark.parametrize("status, code", [("failed", 0), ("passed", 1)])
def test_an_older_records_result_stands_for_all_of_its_name(empty, status, code):
    violations = [{"id": "failed", "message": "of the other"}] * (status == "failed")
    result = {"id": "a", "source": "tests", "status": status, "violations": violations}
    old = {"r.json": {"format": 1, "sources": [{"name": "tests", "suite": True, "edition": 1}],
                      "results": [result]}}
    verdict = compare_files(empty, code, old, projects("PFF"))
    assert verdict["vanished"] == verdict["fixed"] == []
    assert ids(verdict["new"]) == ["a <#2>", "a <#3>"] * code
    assert compare_files(empty, 0, projects("PFF"), old)["vanished"] == []


def test_an_id_matches_although_one_side_hides_a_word_of_it(empty):
    word = "zq8Xw2Lk9Vb4Nm7Rt5Yp"
    reports = {"r.xml": junit({f"takes {word}": "failed"})}
    empty.write("r.xml", reports["r.xml"])
    empty.env["SHOP_TOKEN"] = word
    hidden = record(empty, "r.xml")
    del empty.env["SHOP_TOKEN"]
    assert ids(hidden["results"]) == ["takes [redacted]"]
    compare_files(empty, 0, {"r.json": hidden}, reports)
