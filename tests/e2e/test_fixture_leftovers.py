"""A fixture that keeps what the spec has removed blocks the gate."""

import pytest
from project import spec

TEXT = {"type": "string"}


def shape(*names, **properties):
    return {"type": "object", "properties": {**dict.fromkeys(names, TEXT), **properties}}


def pet(kind, *names):
    return {**shape(*names, kind={"enum": [kind]}), "required": ["kind"]}


def change(project, before, after, **fixture):
    def describe(response):
        project.write("openapi.json", spec(paths={"/a": {"get": {"responses": {"200": response}}}}))

    describe(before)
    project.write("specgate.yaml", {"apis": [{"spec": "openapi.json"}]})
    project.write("mocks/a.json", {
        "kind": "specgate-fixture", "format": 1, "operation": "GET /a", "status": 200, **fixture,
    })
    project.branch()
    describe(after)


def body(schema, media_type="application/json"):
    return {"content": {media_type: {"schema": schema}}}


def drift(project):
    [finding] = project.gate("blocked")["new"]
    return [violation["id"] for violation in finding["violations"]]


@pytest.mark.parametrize("before, after, value, place", [
    (shape("nick"), {"type": "object"}, {"nick": "a"}, "/nick"),
    ({"items": shape(owner=shape("id", "nick"))}, {"items": shape(owner=shape("id"))},
     [{"owner": {"nick": "a"}}, {"owner": {"nick": "b"}}], "/*/owner/nick"),
    ({"allOf": [shape("id"), shape("nick")]}, {**shape("id"), "additionalProperties": True},
     {"nick": "a"}, "/nick"),
    ({"oneOf": [pet("cat", "nick"), pet("dog", "nick")]},
     {"oneOf": [pet("cat"), pet("dog", "nick")]}, {"kind": "cat", "nick": "a"}, "/nick"),
    ({"additionalProperties": shape("nick")}, {"additionalProperties": shape("id")},
     {"ann": {"nick": "a"}}, "/*/nick"),
])
def test_a_removed_property_is_drift(empty, before, after, value, place):
    change(empty, body(before), body(after), body=value)
    assert drift(empty) == [f"body-removed {place}"]


def test_a_removed_header_and_a_removed_element_are_drift(empty):
    before = {"headers": {"X-Total": {}}, **body(shape("id", "nick"), "application/xml")}
    after = body(shape("id"), "application/xml")
    change(empty, before, after, headers={"x-total": "1"}, body="<a><nick>b</nick></a>")
    assert drift(empty) == ["header-removed x-total", "body-removed /nick"]


@pytest.mark.parametrize("after, value", [
    (shape("id"), {"id": "a", "never_named": 1}),
    ({"allOf": [shape("id"), shape("nick")]}, {"nick": "a"}),
    ({"additionalProperties": TEXT}, {"nick": "a"}),
])
def test_a_fixture_that_still_fits_passes(empty, after, value):
    change(empty, body(shape("id", "nick")), body(after), body=value)
    empty.gate("pass")
