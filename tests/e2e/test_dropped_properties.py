"""Optional properties that base always sent, and head never sends."""

import json

import pytest
from project import operation, spec
from stocked_service import TEXT, as_json, thing
from suite_reports import compare

NUMBER = {"type": "integer"}
OFFER = thing(name=TEXT, price=NUMBER)
WHOLE = {"name": "kettle", "price": 30}
BARE = {"name": "kettle"}


def offering(project, schema, *bodies, status=200, **keys):
    get = {"responses": {"200": as_json(schema)}, **keys}
    project.write("openapi.json", spec(paths={"/a": {"get": get}, "/b": {"get": operation()}}))
    project.answer({"GET /a": [{"status": status, "body": body} for body in bodies]})


def dropped(verdict):
    return [found["id"] for check in verdict["new"] for found in check["violations"]]


def compared(project, schema, before, after, code):
    for side, body in [("base", before), ("head", after)]:
        offering(project, schema, body)
        project.test(0, "--record", f"{side}.json")
    return compare(project, code)


def test_a_dropped_property_blocks_until_it_is_approved(project):
    offering(project, OFFER, WHOLE)
    project.branch()
    offering(project, OFFER, BARE)
    verdict = project.gate("blocked")
    assert dropped(verdict) == ["body-dropped 200 /price"]
    line = verdict["new"][0]["violations"][0]["line"]
    assert '"price"' in (project.root / "openapi.json").read_text().splitlines()[line - 1]
    saved = project.run(1, "compare", ".specgate/base.json", ".specgate/head.json", "--format=json")
    assert json.loads(saved)["new"] == verdict["new"]
    project.gate("pass", "--approve", verdict["approval"]["digest"])


def test_a_property_may_go_together_with_its_line_of_the_spec(project):
    offering(project, OFFER, WHOLE)
    project.branch()
    offering(project, thing(name=TEXT), BARE)
    project.gate("pass")


def test_an_old_failure_does_not_hide_a_dropped_property(project):
    offering(project, OFFER, WHOLE, status=201)
    project.branch()
    offering(project, OFFER, BARE, status=201)
    verdict = project.gate("blocked")
    assert (dropped(verdict), verdict["pre_existing"]) == (["body-dropped 201 /price"], [])


@pytest.mark.parametrize(
    "schema, before, after, place",
    [
        ({"type": "array", "items": OFFER}, [WHOLE, WHOLE], [BARE], "/*/price"),
        (thing(best=OFFER), {"best": WHOLE}, {"best": BARE}, "/best/price"),
        (thing(best=OFFER), {"best": WHOLE}, {}, "/best"),
        ({"additionalProperties": OFFER}, {"k1": WHOLE}, {"k2": BARE}, "/*/price"),
        ({"allOf": [thing("name", name=TEXT), OFFER]}, WHOLE, BARE, "/price"),
        ({"anyOf": [OFFER, TEXT]}, WHOLE, BARE, "/price"),
    ],
)
def test_compare_finds_it_at_any_place(project, schema, before, after, place):
    assert dropped(compared(project, schema, before, after, 1)) == [f"body-dropped 200 {place}"]


@pytest.mark.parametrize(
    "schema, before, after",
    [
        ({"type": "array", "items": OFFER}, [WHOLE], []),
        ({"type": "array", "items": OFFER}, [WHOLE, BARE], [BARE]),
        ({"type": "array", "items": OFFER}, [WHOLE], [BARE, WHOLE]),
        (thing(name=TEXT), WHOLE, BARE),
        ({"oneOf": [thing("name", name=TEXT, price=NUMBER), thing("gone")]}, WHOLE, {"gone": 1}),
    ],
    ids=["empty list", "optional at base", "optional at head", "undocumented", "other branch"],
)
def test_other_data_is_no_dropped_property(project, schema, before, after):
    assert compared(project, schema, before, after, 0)["new"] == []


def test_leaving_out_a_null_that_the_spec_forbids_is_a_fix(project):
    offering(project, OFFER, BARE | {"price": None})
    project.branch()
    offering(project, OFFER, BARE)
    assert len(project.gate("pass")["fixed"]) == 1


def test_a_record_of_an_earlier_release_shows_no_drop(project):
    compared(project, OFFER, WHOLE, BARE, 1)
    record = json.loads((project.root / "base.json").read_text())
    del record["sources"][0]["objects"]
    project.write("base.json", record)
    compare(project, 0)


@pytest.mark.parametrize("side, first, later", [("base", WHOLE, BARE), ("head", BARE, WHOLE)])
def test_one_answer_is_not_believed(project, side, first, later):
    """One side answers otherwise from its second start on."""
    offering(project, OFFER, later)
    (project.root / "answers.json").rename(project.root / "later.json")
    mark = project.root.parent / "started"
    project.configure(reset=f"[ $SPECGATE_SIDE != {side} ] || "
                            f"{{ [ ! -e {mark} ] || cp later.json answers.json; touch {mark}; }}")
    offering(project, OFFER, WHOLE)
    project.branch()
    offering(project, OFFER, BARE)
    assert project.gate("pass")["new"] == []


def test_another_example_may_show_a_record_that_never_had_the_property(project):
    def describe(example):
        key = {"name": "id", "in": "path", "required": True, "example": example,
               "schema": {"type": "integer"}}
        get = {"parameters": [key], "responses": {"200": as_json(OFFER), "404": {}}}
        project.write("openapi.json", spec(paths={"/offers/{id}": {"get": get}}))

    project.answer({"GET /offers/7001": [{"body": WHOLE}], "GET /offers/7002": [{"body": BARE}]})
    describe(7001)
    project.branch()
    describe(7002)
    assert project.gate("pass")["new"] == []
