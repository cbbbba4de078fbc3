"""What `specgate diff` reads and prints."""

import jsonschema
import pytest
from spec_edits import as_json, diff, diff_files, edited, query, ref, shop

ORDER = "components schemas Order"
SPEC = """\
openapi: 3.1.0
paths:
  /orders:
    get:
      responses:
        200:
          content:
            application/json:
              schema: {$ref: "schemas/order.yaml"}
"""
SCHEMA = """\
type: object
properties:
  total:
    type: number
    maximum: 10
"""


@pytest.fixture
def repository(empty):
    empty.write("api/openapi.yaml", SPEC)
    empty.write("api/schemas/order.yaml", SCHEMA)
    empty.branch()
    empty.edit("api/schemas/order.yaml", "    maximum: 10", "    title: Sum\n    maximum: 20")
    return empty


def test_a_spec_in_several_files_is_read_from_git(repository):
    found = diff_files(repository, "main:api/openapi.yaml", "api/openapi.yaml")
    [change] = found["changes"]
    assert change["old"] == {"file": "api/schemas/order.yaml", "line": 5}
    assert change["new"] == {"file": "api/schemas/order.yaml", "line": 6}
    assert (change["operation"], change["relation"]) == ("GET /orders", "wider")
    assert 10 < change["witness"]["total"] <= 20
    assert change["evidence"]["accepted_by"] == "new"
    assert found["prose_changes"] == 1


def test_paths_in_a_revision_are_read_as_git_reads_them(repository):
    repository.commit()
    assert diff_files(repository, "HEAD~:./openapi.yaml", "HEAD:api/openapi.yaml", "api")["changes"]
    assert diff_files(repository, ":api/openapi.yaml", "openapi.yaml", "api")["changes"] == []


@pytest.mark.parametrize("old, message", [
    ("main:api/none.yaml", "main:api/none.yaml: there is no such file"),
    ("nowhere:api/openapi.yaml", "nowhere"),
    ("none.yaml", "none.yaml: there is no such file"),
    ("main:api/schemas/order.yaml", "main:api/schemas/order.yaml:1: this is not an OpenAPI spec"),
    ("https://shop.example/openapi.yaml", "fetches nothing"),
])
def test_a_version_that_cannot_be_read_is_an_error(repository, old, message):
    repository.run(2, "diff", old, "api/openapi.yaml")
    assert message in repository.errors


def test_another_validator_agrees_with_the_witnesses(empty):
    old = shop()
    new = edited(old, {
        f"{ORDER} properties state enum +": "lost",
        f"{ORDER} properties note maxLength": 30,
        "components schemas Line required": [],
    })
    changes = [c for c in diff(empty, old, new) if c["operation"] == "GET /orders/{id}"]
    assert len(changes) == 3
    for change in changes:
        for spec in (old, new):
            validator = jsonschema.Draft4Validator({**spec, **ref("Order")})
            assert validator.is_valid(change["witness"]) == (spec is new)


def test_a_change_to_a_shared_component_is_printed_once(empty):
    changes = diff(empty, shop(), edited(shop(), {f"{ORDER} required": ["id"]}))
    assert {change["component"] for change in changes} == {"Order"}
    text = empty.run(1, "diff", "old.json", "new.json")
    assert text.startswith("BREAKING  1 change: 1 breaking, 1 loosening the tests")
    assert text.count("/total in Order is no longer required") == 1
    assert "in GET /orders, POST /orders, GET /orders/{id}" in text


def test_using_another_component_is_not_a_change_to_either(empty):
    new = edited(shop(), {"paths /orders/{id} get responses 200": as_json(ref("Line"))})
    changes = diff(empty, shop(), new)
    assert changes and {change["component"] for change in changes} == {None}


def test_a_flaw_in_a_webhook_does_not_stop_the_rest(empty):
    new = edited(shop(), {"webhooks": {"paid": {"post": {"requestBody": as_json(ref("None"))}}}})
    diff(empty, shop(), new)
    empty.run(0, "diff", "old.json", "new.json")
    assert "a webhook or callback is not compared" in empty.errors


def test_markdown_fits_a_comment_and_keeps_the_gravest_changes(empty):
    many = [query(f"`@é{index}" + "x" * 100, {"type": "string"}) for index in range(2000)]
    diff(empty, shop(), edited(shop(), {
        "paths /orders post parameters": many, "paths /orders/{id} get responses 200": {},
    }))
    text = empty.run(1, "diff", "old.json", "new.json", "--format=markdown")
    assert 30_000 < len(text.encode()) < 65_536
    assert "response-body-removed" in text
    assert "2001 changes" in text and "more" in text.strip().splitlines()[-1]
