"""Pull requests that change the spec, through the gate."""

from project import OBJECT, WRONG, operation, operations, rules, spec
from spec_edits import GONE, as_json, edited, query

A = "paths /a get"
BODY = f"{A} responses 200"
NEEDS_TOTAL = as_json({**OBJECT, "required": ["total"]})


def pull_request(project, base, head, answers=None):
    """Base has the edits `base`, and head has `head` on top."""
    before = edited(spec(), base)
    project.write("openapi.json", before)
    project.answer(answers or {})
    project.branch()
    project.write("openapi.json", edited(before, head))


def line_of(project, text):
    lines = project.git("show", "main:openapi.json").splitlines()
    return 1 + next(index for index, line in enumerate(lines) if text in line)


def test_dropping_a_requirement_to_pass_is_excused_beside_its_line(project):
    pull_request(project, {BODY: NEEDS_TOTAL}, {BODY: as_json(OBJECT)})
    verdict = project.gate("pass")
    assert (verdict["fixed"], operations(verdict["excused"])) == ([], ["GET /a"])
    [change] = verdict["spec_changes"]
    assert change["excused_checks"] == [verdict["excused"][0]["id"]]
    assert change["line"] == line_of(project, '"required"')
    text = project.run(0, "gate", "--base", "main")
    places = [text.index(part) for part in ("no longer required", "excuses GET /a", "\nexcused")]
    assert places == sorted(places)


def test_a_real_fix_beside_a_looser_spec_is_fixed(project):
    pull_request(project, {BODY: NEEDS_TOTAL}, {BODY: as_json(OBJECT)})
    project.answer({"GET /a": [{"body": {"total": 1}}]})
    verdict = project.gate("pass")
    assert (operations(verdict["fixed"]), verdict["excused"]) == (["GET /a"], [])


def test_an_input_that_stops_being_required_is_excused_and_not_fixed(project):
    needed = [query("q", {"type": "string"}, required=True), query("r", {"type": "string"})]
    pull_request(project, {f"{A} parameters": needed}, {f"{A} parameters 0 required": False})
    assert project.gate("pass")["fixed"] == []


def with_id(name, example=7):
    parameter = {"name": name, "in": "path", "example": example, "schema": {"type": "integer"}}
    return {"get": operation(parameters=[parameter])}


def test_steering_an_example_around_a_failure_is_excused(project):
    answers = {"GET /c/7": WRONG, "GET /c/8": [{}]}
    steered = {"paths /c/{id}": with_id("id", 8)}
    pull_request(project, {"paths /c/{id}": with_id("id")}, steered, answers)
    verdict = project.gate("pass")
    assert (verdict["fixed"], operations(verdict["excused"])) == ([], ["GET /c/{id}"])


def test_renaming_a_path_parameter_of_a_red_operation_changes_nothing(project):
    renamed = {"paths /c/{id}": GONE, "paths /c/{key}": with_id("key")}
    answers = {"GET /c/7": WRONG, "GET /c/not-a-number": [{}]}
    pull_request(project, {"paths /c/{id}": with_id("id")}, renamed, answers)
    verdict = project.gate("pass")
    assert verdict["spec_changes"] == verdict["fixed"] == verdict["excused"] == []
    ids = [check["id"] for check in verdict["pre_existing"]]
    assert "GET /c/{key} :: {key} of wrong type" in ids


def test_a_fault_stays_pre_existing_when_its_property_is_renamed(project):
    number = {"type": "integer"}
    renamed = as_json({**OBJECT, "properties": {"count": number, "m": number}})
    pull_request(project, {}, {BODY: renamed}, {"GET /a": WRONG})
    project.answer({"GET /a": [{"body": {"count": "one"}}]})
    assert operations(project.gate("pass")["pre_existing"]) == ["GET /a"]


def test_a_moved_operation_keeps_its_checks(project):
    moved = {"paths /a": GONE, "paths /z": {"get": operation(operationId="a")}}
    pull_request(project, {f"{A} operationId": "a"}, moved, {"GET /a": WRONG})
    project.answer({"GET /z": WRONG})
    verdict = project.gate("pass")
    assert rules(verdict) == ["operation-moved"]
    assert operations(verdict["pre_existing"]) == ["GET /z"]


def test_the_case_of_a_removed_enum_value_is_listed_under_that_change(project):
    state = query("state", {"type": "string", "enum": ["open", "paid", "lost"]})
    pull_request(project, {f"{A} parameters": [state]}, {f"{A} parameters 0 schema enum 2": GONE})
    [change] = project.gate("pass")["spec_changes"]
    assert change["rule"] == "request-enum-value-removed"
    assert change["dropped_checks"] == ["GET /a :: state is lost"]


def test_an_endpoint_before_its_code_is_revealed_and_passes_once_it_is_pending(project):
    pull_request(project, {}, {"paths /c": {"get": operation()}})
    verdict = project.gate("blocked")
    assert (verdict["new"], operations(verdict["revealed"])) == ([], ["GET /c"])

    pending = {"paths /c": {"get": operation(**{"x-specgate-pending": "soon"})}}
    project.write("openapi.json", edited(spec(), pending))
    verdict = project.gate("pass")
    assert (operations(verdict["revealed"]), verdict["loosenings"]) == (["GET /c"], [])
    project.answer({"GET /c": [{"status": 501}]})
    assert operations(project.gate("pass")["revealed"]) == ["GET /c"]


def test_a_pending_endpoint_whose_new_code_is_wrong_is_a_new_failure(project):
    pull_request(project, {}, {"paths /c": {"get": operation(**{"x-specgate-pending": "soon"})}})
    project.answer({"GET /c": WRONG})
    assert operations(project.gate("blocked")["new"]) == ["GET /c"]


def with_pending_total():
    total = {"type": "number", "x-specgate-pending": "billing comes next"}
    properties = {**OBJECT["properties"], "total": total}
    return as_json({"type": "object", "required": ["total"], "properties": properties})


def test_a_pending_property_lets_its_own_violation_through_and_no_other(project):
    pull_request(project, {}, {BODY: with_pending_total()})
    verdict = project.gate("pass")
    assert (operations(verdict["revealed"]), verdict["loosenings"]) == (["GET /a"], [])
    project.answer({"GET /a": WRONG})
    assert operations(project.gate("blocked")["new"]) == ["GET /a"]


def test_a_pending_operation_may_get_a_stricter_schema(project):
    pull_request(project, {}, {BODY: NEEDS_TOTAL, f"{A} x-specgate-pending": "soon"})
    verdict = project.gate("pass")
    assert (operations(verdict["revealed"]), verdict["loosenings"]) == (["GET /a"], [])


def test_a_stricter_spec_does_not_excuse_what_the_change_broke(project):
    head = {BODY: NEEDS_TOTAL, f"{A} x-specgate-pending": "soon"}
    pull_request(project, {}, head, {"GET /a": [{"body": {"total": 1}}]})
    project.answer({})
    verdict = project.gate("blocked")
    assert (operations(verdict["new"]), verdict["revealed"]) == (["GET /a"], [])


def test_marking_what_works_as_pending_is_a_loosening(project):
    pull_request(project, {}, {f"{A} x-specgate-pending": "just in case"})
    [loosening] = project.gate("blocked")["loosenings"]
    assert (loosening["kind"], loosening["file"]) == ("pending_added", "openapi.json")


def test_the_policy_may_block_what_breaks_clients(project):
    project.configure(policy={"breaking": "block"})
    pull_request(project, {}, {f"{A} responses 404": {}})
    project.gate("pass")
    project.write("openapi.json", edited(spec(), {"paths /b": GONE}))
    [change] = project.gate("blocked")["spec_changes"]
    assert (change["rule"], change["blocks"]) == ("operation-removed", True)


def test_the_policy_may_ask_for_approval_of_a_looser_spec(project):
    project.configure(policy={"spec_loosening": "approval"})
    pull_request(project, {}, {f"{A} responses 404": {}})
    digest = project.gate("blocked")["approval"]["digest"]
    [change] = project.gate("pass", "--approve", digest)["spec_changes"]
    assert change["approved"]
