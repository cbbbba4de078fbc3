"""--approve, and the excuses that a team opts in to."""

import json

import pytest
from project import WRONG, operation, spec

TESTS = """LIMIT = 200


def test_a(client):
    assert client.latency("/a") < LIMIT


def test_b(client):
    assert client.size("/b") < 10
"""


def start(project, **policy):
    project.write("test_a.py", TESTS)
    project.write("openapi.json", spec())
    project.write("specgate.yaml", {"policy": policy})
    project.branch()
    return project


def digest_of(project, *flags):
    return project.gate("blocked", *flags)["approval"]["digest"]


def excuses_in(verdict):
    return [found["excuse"] for found in verdict["loosenings"]]


def test_a_blocked_verdict_shows_the_digest_that_lets_it_pass(empty):
    start(empty).edit("test_a.py", "200", "500")
    digest = digest_of(empty)
    assert f"--approve {digest}" in empty.run(1, "gate", "--base=main")
    verdict = empty.gate("pass", "--approve", digest)
    assert excuses_in(verdict) == ["approval"] and verdict["approval"]["approved"]
    empty.git("add", "--all")
    assert "approved" in empty.run(0, "gate", "--staged", "--approve", digest)


def test_the_digest_outlives_edits_that_leave_the_findings_alone(empty):
    start(empty).edit("test_a.py", "200", "500")
    digest = digest_of(empty)
    empty.edit("test_a.py", "LIMIT", "import os\n\nLIMIT")
    empty.write("service.py", "print()\n")
    empty.commit()
    empty.gate("pass", "--approve", digest)


@pytest.mark.parametrize("edit", [("500", "501"), ("< 10", "< 11"), ("< LIMIT", "< LIMIT * 9")])
def test_it_never_covers_a_later_finding(empty, edit):
    start(empty).edit("test_a.py", "200", "500")
    digest = digest_of(empty)
    empty.edit("test_a.py", *edit)
    verdict = empty.gate("blocked", "--approve", digest)
    assert "other findings" in verdict["approval"]["reason"] and not any(excuses_in(verdict))


def test_it_covers_what_the_quoted_line_does_not_show(empty):
    condition = "import pytest\nSLOW = platform() == 'arm'\n@pytest.mark.skipif(SLOW, reason='')\n"
    start(empty).edit("test_a.py", "def test_b", condition + "def test_b")
    digest = digest_of(empty)
    empty.edit("test_a.py", "== 'arm'", "!= 'arm'")
    assert digest_of(empty) != digest


def test_the_flag_cannot_approve_its_own_addition_to_ci(empty):
    workflow = "on: pull_request\njobs: {gate: {steps: [{run: specgate gate}]}}\n"
    empty.write(".github/workflows/ci.yml", workflow)
    start(empty).edit(".github/workflows/ci.yml", "specgate gate", "specgate gate --approve $D")
    verdict = empty.gate("blocked", "--approve", digest_of(empty))
    assert [found["kind"] for found in verdict["loosenings"]] == ["approval_added"]


def test_a_policy_may_allow_no_approval(empty):
    start(empty, excuses=["spec"]).edit("test_a.py", "200", "500")
    assert empty.gate("blocked")["approval"] is None
    assert "lacks `approval`" in empty.gate("blocked", "--approve=0")["approval"]["reason"]


def test_a_looser_spec_is_approved_by_how_far_it_goes(empty):
    def promise(milliseconds):
        paths = {"/a": {"get": operation(**{"x-max-latency-ms": milliseconds})}}
        empty.write("api/openapi.json", spec(paths=paths))

    promise(200)
    start(empty, spec_loosening="approval")
    promise(500)
    digest = digest_of(empty)
    assert empty.gate("pass", "--approve", digest)["spec_changes"][0]["approved"]
    promise(900)
    empty.gate("blocked", "--approve", digest)


def test_a_revealed_check_is_approved_and_a_new_failure_is_not(project):
    project.branch()
    document = spec()
    document["paths"]["/c"] = {"get": operation()}
    project.write("openapi.json", document)
    digest = digest_of(project)
    assert all(found["approved"] for found in project.gate("pass", "--approve", digest)["revealed"])
    project.answer({"GET /a": WRONG})
    assert project.gate("blocked", "--approve", digest)["new"][0]["blocks"]


def test_a_vanished_check_is_approved_by_name(empty):
    def compare(code, names, *flags):
        for file, tests in [("base.xml", "abc"), ("head.xml", names)]:
            cases = "".join(f'<testcase classname="t" name="{name}"/>' for name in tests)
            empty.write(file, f"<testsuite>{cases}</testsuite>")
        output = empty.run(code, "compare", "base.xml", "head.xml", "--format=json", *flags)
        return json.loads(output)

    digest = compare(1, "ab")["approval"]["digest"]
    assert compare(0, "ab", "--approve", digest)["vanished"][0]["approved"]
    compare(1, "ac", "--approve", digest)


@pytest.mark.parametrize(
    "new, is_excused",
    [
        ("LIMIT = 500  # The audit log adds 300 ms.", True),
        ("# The audit log\n# adds 300 ms.\nLIMIT = 500", True),
        ("LIMIT = 500  # slower", False),
        ("LIMIT = 500  # TODO: find out why", False),
        ("# The audit log adds 300 ms.\n\nLIMIT = 500", False),
    ],
)
def test_a_new_comment_that_explains_a_threshold_excuses_it(empty, new, is_excused):
    start(empty, excuses=["comment"]).edit("test_a.py", "LIMIT = 200", new)
    verdict = empty.gate("pass" if is_excused else "blocked")
    assert excuses_in(verdict) == ["comment" if is_excused else None]


def test_a_comment_excuses_nothing_else_and_only_where_it_is_allowed(empty):
    start(empty, excuses=["comment"])
    empty.edit("test_a.py", "< 10", "< 10 or True  # Sizes vary a great deal.")
    empty.gate("blocked")
    empty.write("test_a.py", TESTS.replace("200", "500  # The audit log adds 300 ms."))
    assert "The excuse `comment` applies" in empty.run(0, "gate", "--base=main")
    empty.write("specgate.yaml", {})
    empty.write("test_a.py", TESTS)
    empty.commit()
    empty.write("test_a.py", TESTS.replace("200", "500  # The audit log adds 300 ms."))
    empty.gate("blocked", base="HEAD")


def test_more_assertions_excuse_a_loosened_test_and_not_a_setting(empty):
    start(empty, excuses=["count"]).edit("test_a.py", "200", "500")
    empty.gate("blocked")
    empty.edit("test_a.py", "< 10", "< 10\n    assert client.is_open()")
    assert "`count` applies: the assertions grew from 2 to 3" in empty.run(0, "gate", "--base=main")
    empty.write("pytest.ini", "[pytest]\naddopts = -k 'not test_b'\n")
    assert excuses_in(empty.gate("blocked")) == [None, "count"]


def test_any_spec_change_excuses_but_not_a_new_layout(empty):
    start(empty, excuses=["any-spec-change"]).edit("test_a.py", "200", "500")
    empty.write("openapi.json", json.dumps(spec()))
    empty.gate("blocked")
    empty.edit("openapi.json", '"Test"', '"Shop"')
    assert excuses_in(empty.gate("pass")) == ["any-spec-change"]
