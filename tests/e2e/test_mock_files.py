"""Specs and fixtures on disk: loading, reloading, generating and checking."""

import json
import shutil

import pytest
from project import check_format
from running_mock import PETS, eventually, mock
from suite_reports import ids

ONE_PET = "mocks/pets-id.get.200.json"


@pytest.fixture
def pets(empty):
    empty.write("api.yaml", PETS)
    return empty


def generate(project):
    output = project.run(0, "generate", "mocks", "api.yaml", "--out", "mocks", "--format=json")
    listed = check_format(json.loads(output), "generated-mocks")["fixtures"]
    return {entry["file"]: entry["outcome"] for entry in listed}


def check(project, code, *arguments):
    output = project.run(code, "check", "api.yaml", "--format=json", *arguments)
    findings = check_format(json.loads(output), "check")["findings"]
    return [(finding["file"], finding["line"], finding["message"]) for finding in findings]


def line_of(project, name, text):
    lines = (project.root / name).read_text().splitlines()
    return 1 + next(index for index, line in enumerate(lines) if text in line)


def test_a_local_flaw_is_a_warning_for_the_mock_and_an_error_for_the_others(pets):
    pets.edit("api.yaml", "example: Rex}", "example: Rex}\n        owner: {$ref: gone.yaml}")
    place = f"api.yaml:{line_of(pets, 'api.yaml', 'gone.yaml')}"
    with mock(pets, "api.yaml") as server:
        assert f"warning: {place}: " in server.errors()
        assert server.call("POST", "/pets", {"name": "Tom", "owner": [1]}).status == 201
        assert server.call("POST", "/pets", {"name": 5}).status == 400
    assert place in pets.run(1, "check", "api.yaml")
    pets.run(2, "test", "api.yaml", "--start", "true")
    assert place in pets.errors


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["mock", "gone.yaml"], "gone.yaml: there is no such file"),
        (["mock", "bad.yaml"], "bad.yaml:2: "),
        (["check", "bad.yaml"], "bad.yaml:2: "),
        (["mock", "api.yaml", "--fixtures", "gone"], "gone: there is no such folder"),
        (["mock", "api.yaml", "--fail", "GET /cats=500"], 'no operation "GET /cats"'),
        (["mock", "api.yaml", "--delay", "soon"], '"soon" is not a delay'),
        (["generate", "mocks", "api.yaml", "--out", "api.yaml"], "--out needs a folder"),
    ],
)
def test_bad_input_is_explained(pets, arguments, message):
    pets.write("bad.yaml", "openapi: 3.1.0\npaths: {a: b: c}\n")
    assert pets.run(2, *arguments) == ""
    assert message in pets.errors


def test_edits_are_served_and_broken_ones_are_not(pets):
    pets.edit("api.yaml", "{type: string, example: Rex}", "{$ref: name.yaml}")
    pets.write("name.yaml", "{type: string, example: Rex}")
    with mock(pets, "api.yaml") as server:

        def name():
            return server.call("GET", "/pets/1").json["name"]

        pets.write("name.yaml", "{type: string, example: Max}")
        eventually(lambda: name() == "Max")
        for broken, cause in [("{type: [", "name.yaml:1"), ("{$ref: later.yaml}", "later.yaml")]:
            pets.write("name.yaml", broken)
            eventually(lambda: cause in (server.status()["broken_edit"] or ""))
            assert name() == "Max"
        assert "still serving the last good version" in server.errors()

        pets.write("later.yaml", "{const: Bo}")
        eventually(lambda: name() == "Bo")
        assert server.status()["broken_edit"] is None


def test_state_outlives_a_reload(pets):
    with mock(pets, "api.yaml", "--stateful") as server:
        location = server.call("POST", "/api/v1/pets", {"name": "Tom"}).headers["Location"]
        pets.edit("api.yaml", "[id, name]", "[id, name, email]")
        eventually(lambda: "email" in server.call("GET", location).json)
        assert server.call("GET", location).json["name"] == "Tom"


def test_generated_fixtures_are_valid_and_stable(pets):
    assert list(generate(pets).values()) == ["created"] * 5
    for path in (pets.root / "mocks").iterdir():
        check_format(json.loads(path.read_text()), "fixture")
    assert check(pets, 0, "--fixtures", "mocks") == []
    assert set(generate(pets).values()) == {"unchanged"}


def test_an_edit_is_never_overwritten_even_if_moved_or_broken(pets):
    generate(pets)
    pets.edit(ONE_PET, "Rex", "Mine")
    (pets.root / ONE_PET).rename(pets.root / "mocks" / "mine.json")
    pets.write("mocks/pets.post.201.json", "{ half an edit")
    pets.edit("api.yaml", "Rex", "Max")
    pets.edit("api.yaml", '"204"', '"202"')
    assert generate(pets) == {
        "mocks/mine.json": "kept",
        "mocks/pets-id.delete.202.json": "created",
        "mocks/pets-id.delete.204.json": "obsolete",
        "mocks/pets-id.get.404.json": "unchanged",
        "mocks/pets.get.200.json": "updated",
        "mocks/pets.post.201.json": "kept",
    }
    assert "Mine" in (pets.root / "mocks/mine.json").read_text()
    assert (pets.root / "mocks/pets.post.201.json").read_text() == "{ half an edit"


def test_fixtures_are_served_and_reloaded_but_never_when_they_have_drifted(pets):
    generate(pets)
    pets.edit(ONE_PET, "Rex", "Mine")
    with mock(pets, "api.yaml", "--fixtures", "mocks") as server:
        assert server.call("GET", "/pets/1").json["name"] == "Mine"
        pets.edit(ONE_PET, '"Mine"', "5")
        eventually(lambda: "this fixture is not served" in server.errors())
        assert server.call("GET", "/pets/1").json["name"] == "Rex"
    line = line_of(pets, ONE_PET, '"name"')
    ((file, found, message),) = check(pets, 1, "--fixtures", "mocks")
    assert (file, found) == (ONE_PET, line)
    assert "body /name is 5, expected a string" in message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_fixture_may_be_saved_as_windows_does(pets, encoding):
    generate(pets)
    text = (pets.root / ONE_PET).read_text().replace("\n", "\r\n")
    (pets.root / ONE_PET).write_bytes(text.encode(encoding))
    assert generate(pets)[ONE_PET] == "unchanged"
    (pets.root / ONE_PET).write_bytes(text.replace("Rex", "Zoë").encode(encoding))
    with mock(pets, "api.yaml", "--fixtures", "mocks") as server:
        assert server.call("GET", "/pets/1").json["name"] == "Zoë"


def test_a_staged_fixture_is_judged_although_the_working_tree_lacks_it(pets):
    pets.branch()
    generate(pets)
    pets.edit(ONE_PET, '"Rex"', "5")
    pets.git("add", "mocks")
    shutil.rmtree(pets.root / "mocks")
    verdict = json.loads(pets.run(1, "gate", "--staged", "--format=json"))
    assert ids(verdict["new"]) == [f"fixture {ONE_PET}"]


def test_the_gate_blocks_only_on_new_drift(pets):
    generate(pets)
    pets.edit(ONE_PET, '"Rex"', "5")
    pets.branch()
    assert ids(pets.gate("pass")["pre_existing"]) == [f"fixture {ONE_PET}"]

    (pets.root / ONE_PET).rename(pets.root / "mocks/moved.json")
    assert ids(pets.gate("pass")["pre_existing"]) == ["fixture mocks/moved.json"]
    (pets.root / "mocks/moved.json").rename(pets.root / ONE_PET)

    pets.edit("api.yaml", "[id, name]", "[id, name, age]")
    new = pets.gate("blocked")["new"]
    assert len(new) == 3
    assert [violation["id"] for violation in new[0]["violations"]] == ["body-required /age"]

    (pets.root / ONE_PET).unlink()
    generate(pets)
    assert ids(pets.gate("pass")["fixed"]) == [f"fixture {ONE_PET}"]


@pytest.mark.parametrize(
    "old, new", [('"Rex"', "5"), ("{", ""), ("specgate-fixture", "x"), ("/pets/", "/cats/")]
)
def test_the_gate_blocks_on_a_fixture_that_an_edit_breaks(pets, old, new):
    generate(pets)
    pets.branch()
    pets.edit(ONE_PET, old, new)
    assert ids(pets.gate("blocked")["new"]) == [f"fixture {ONE_PET}"]


def test_the_gate_blocks_on_a_fixture_that_is_emptied(pets):
    generate(pets)
    pets.branch()
    pets.write(ONE_PET, "")
    assert ids(pets.gate("blocked")["new"]) == [f"fixture {ONE_PET}"]


def test_the_gate_holds_each_fixture_to_its_own_spec(pets):
    generate(pets)
    pets.write("other/api.yaml", PETS.replace("/pets", "/cats"))
    pets.run(0, "generate", "mocks", "api.yaml", "--out", "fixtures", folder="other")
    pets.branch()
    pets.edit("other/api.yaml", '"204"', '"202"')
    assert ids(pets.gate("blocked")["new"]) == ["fixture other/fixtures/cats-id.delete.204.json"]
