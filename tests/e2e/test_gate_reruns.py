"""The gate repeats only the contract tests that it must confirm."""

import re
from collections import Counter

import pytest
from project import WRONG, operation, operations, spec

PATHS = [f"/{letter}" for letter in "abcdefgh"]
IDLE = {f"GET /idle{number}": "It only makes the run large." for number in range(30)}


@pytest.fixture
def wide(project):
    project.write("openapi.json", spec(paths={path: {"get": operation()} for path in PATHS}))
    answer(project, {})
    return project


def answer(project, script):
    project.answer({**{f"GET {path}": [{}] for path in PATHS}, **script})


def make_needy(project):
    """GET /h crashes only after GET /a."""
    project.edit("service.py", "        answers = ", """\
        if self.path == "/a":
            SCRIPT["GET /h"] = [{"status": 500}]
        answers = """)


def calls(project):
    return Counter(request["line"] for request in project.requests())


def test_only_the_failures_are_sent_again(wide):
    answer(wide, {"GET /a": WRONG})
    wide.branch()
    answer(wide, {"GET /a": WRONG, "GET /b": WRONG})
    verdict = wide.gate("blocked")
    assert (operations(verdict["new"]), operations(verdict["pre_existing"])) == (
        ["GET /b"], ["GET /a"])
    assert verdict["new"][0]["violations"][0]["times"] == 3
    assert [calls(wide)[f"GET /{letter}"] for letter in "abc"] == [3, 4, 2]

    wide.log.unlink()
    assert "reused" in wide.gate("blocked")["notes"][0]
    assert [calls(wide)[f"GET /{letter}"] for letter in "abc"] == [2, 3, 1]


def test_a_fault_that_needs_an_earlier_request_is_no_flake(wide):
    wide.branch()
    make_needy(wide)
    (failure,) = wide.gate("blocked")["new"]
    assert (failure["operation"], failure["violations"][0]["times"]) == ("GET /h", 3)


def test_a_fault_of_the_first_call_shows_in_each_rerun(wide):
    wide.branch()
    answer(wide, {"GET /b": [{"status": 500}, {}]})
    assert operations(wide.gate("blocked")["new"]) == ["GET /b"]


def test_a_flake_at_base_still_hides_no_steady_failure(wide):
    mark = wide.root.parent / "started"
    wide.configure(reset=f"[ $SPECGATE_SIDE = head ] || "
                         f"{{ [ ! -e {mark} ] || cp sound.json answers.json; touch {mark}; }}")
    (wide.root / "answers.json").rename(wide.root / "sound.json")
    answer(wide, {"GET /b": WRONG})
    wide.branch()
    (failure,) = wide.gate("blocked")["new"]
    assert (failure["operation"], failure["violations"][0]["times"]) == ("GET /b", 5)


def test_a_run_that_the_service_stopped_serving_is_inconclusive(wide):
    answer(wide, {"GET /a": WRONG, "GET /e": [{"action": "crash"}]})
    wide.branch()
    verdict = wide.gate("inconclusive")
    assert "at head" in verdict["inconclusive"][0] and verdict["pre_existing"] == []
    answer(wide, {"GET /a": WRONG})
    assert "at base" in wide.gate("inconclusive")["inconclusive"][0]


def test_one_check_confirms_what_many_operations_always_accept(wide):
    page = {"name": "page", "in": "query", "schema": {"type": "integer"}}
    wide.write("openapi.json",
               spec(paths={path: {"get": operation(parameters=[page])} for path in PATHS}))
    wide.branch()
    assert len(operations(wide.gate("pass")["pre_existing"])) == len(PATHS)
    invalid = [count for line, count in calls(wide).items() if re.search(r"page=[a-z]", line)]
    assert sorted(invalid) == [2] * (len(PATHS) - 1) + [3]


def add_pets(project):
    item = {"parameters": [{"name": "id", "in": "path", "required": True,
                            "schema": {"type": "integer"}}], "responses": {"2XX": {}, "404": {}}}
    paths = {path: {"get": operation()} for path in PATHS}
    paths |= {"/pets": {"post": {"responses": {"201": {}}}}, "/pets/{id}": {"delete": item}}
    project.write("openapi.json", spec(paths=paths))
    made = [{"status": 201, "body": {"id": number}} for number in range(1, 20)]
    return {"POST /pets": made, **{f"DELETE /pets/{number}": [{}] for number in range(1, 20)}}


def test_a_fault_that_only_a_helping_request_meets_costs_no_whole_rerun(wide):
    answer(wide, add_pets(wide) | {"DELETE /pets/1": [{"status": 500}]})
    wide.branch()
    (failure,) = wide.gate("pass")["pre_existing"]
    assert failure["violations"][0]["indirect"] and calls(wide)["GET /h"] == 2


def test_such_an_old_fault_costs_no_whole_rerun_when_its_check_fails_anew(wide):
    answer(wide, add_pets(wide))
    wide.edit("service.py", "        answers = ", """\
        if self.path == "/h":
            SCRIPT["DELETE /pets/1"] = [{"status": 500}]
        answers = """)
    wide.branch()
    answer(wide, add_pets(wide) | {"DELETE /pets/3": [{"status": 418}]})
    verdict = wide.gate("blocked")
    assert operations(verdict["new"]) == ["DELETE /pets/{id}"]
    assert calls(wide)["GET /h"] == 2


def test_a_rerun_makes_each_creation_but_no_other_write(wide):
    answer(wide, add_pets(wide))
    wide.branch()
    answer(wide, add_pets(wide) | {"GET /a": WRONG})
    assert operations(wide.gate("blocked")["new"]) == ["GET /a"]
    # The first pet is the creation's own, and the third is the one that DELETE's first case gets.
    assert [calls(wide)[f"DELETE /pets/{number}"] for number in (1, 3)] == [4, 2]


@pytest.fixture
def needy(wide):
    make_needy(wide)
    wide.branch()
    return wide


def test_an_old_fault_that_needs_other_checks_costs_no_whole_rerun(needy):
    verdict = needy.gate("pass")
    assert (operations(verdict["pre_existing"]), verdict["flaky"]) == (["GET /h"], [])
    assert [calls(needy)[f"GET /{letter}"] for letter in "gh"] == [2, 4]

    needy.log.unlink()
    assert needy.gate("pass")["notes"] == []
    assert [calls(needy)[f"GET /{letter}"] for letter in "gh"] == [2, 4]


def test_such_a_fault_is_new_once_it_needs_no_other_check(needy):
    answer(needy, {"GET /h": [{"status": 500}]})
    assert operations(needy.gate("blocked")["new"]) == ["GET /h"]


def test_head_repeats_such_a_fault_without_the_other_old_ones(wide):
    make_needy(wide)
    answer(wide, {"GET /g": WRONG})
    wide.branch()
    assert operations(wide.gate("pass")["pre_existing"]) == ["GET /g", "GET /h"]
    assert [calls(wide)[f"GET /{letter}"] for letter in "gh"] == [3, 4]


def test_such_a_fault_is_new_beside_other_old_ones_too(wide):
    make_needy(wide)
    answer(wide, {"GET /g": WRONG})
    wide.branch()
    answer(wide, {"GET /g": WRONG, "GET /h": [{"status": 500}]})
    assert operations(wide.gate("blocked")["new"]) == ["GET /h"]


def test_a_recorded_head_leaves_such_a_fault_to_a_whole_rerun_of_base(needy):
    needy.run(1, "test", "--record", needy.scratch / "head.json")
    verdict = needy.gate("pass", "--head-record", needy.scratch / "head.json")
    assert operations(verdict["pre_existing"]) == ["GET /h"]
    assert calls(needy)["GET /g"] == 3


@pytest.fixture
def large(wide):
    """Over 2,000 checks, nearly all of them for operations that are excluded."""
    names = [{"name": f"n{number}", "in": "query", "schema": {"type": "integer", "maximum": 9}}
             for number in range(20)]
    paths = {name.split()[1]: {"get": operation(parameters=names)} for name in IDLE}
    paths |= {path: {"get": operation()} for path in PATHS}
    wide.write("openapi.json", spec(paths=paths))
    wide.configure(exclude=IDLE)
    return wide


def test_a_large_run_is_not_repeated_whole_while_a_confirmed_failure_blocks(large):
    large.branch()
    make_needy(large)
    answer(large, {"GET /b": WRONG})
    verdict = large.gate("blocked")
    times = {one["operation"]: one["violations"][0].get("times", 1) for one in verdict["new"]}
    assert times == {"GET /b": 3, "GET /h": 1} and calls(large)["GET /g"] == 2
    assert any("did not repeat 1 new failure" in note for note in verdict["notes"])

    answer(large, {})
    (failure,) = large.gate("blocked")["new"]
    assert (failure["operation"], failure["violations"][0]["times"]) == ("GET /h", 3)


def test_a_waived_failure_spares_no_rerun(large):
    large.configure(exclude=IDLE, waive={"body-type": "It is known."})
    large.branch()
    make_needy(large)
    answer(large, {"GET /b": WRONG})
    (failure,) = large.gate("blocked")["new"]
    assert (failure["operation"], failure["violations"][0]["times"]) == ("GET /h", 3)
