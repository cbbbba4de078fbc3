"""Sound services that a careless test would blame, each beside the fault that must still fail."""

import json
import shutil

import pytest
from project import HERE, OBJECT, failures, operation, spec
from running_mock import mock
from stocked_service import TEXT, Stock, as_json, thing
from test_own_data import run

BEARER = {"components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
          "security": [{"token": []}]}


def violations(record):
    return sorted({found["id"] for result in failures(record) for found in result["violations"]})


def result_of(record, check):
    return next(result for result in record["results"] if result["id"] == check)


def describe(project, **methods):
    project.write("openapi.json", spec(paths={"/a": methods, "/b": {"get": operation()}}))


def test_a_request_asks_for_the_type_of_its_errors(project):
    describe(project, get={"responses": {"204": {}, "404": as_json(OBJECT)}})
    project.answer({"GET /a": [{"status": 204}]})
    project.test(0)
    assert project.requests()[0]["Accept"] == "application/json, */*;q=0.1"


def test_a_service_whose_login_is_off_gets_no_made_up_credentials(project):
    project.write("openapi.json", spec(**BEARER))
    assert project.test(0, "--only", "required inputs")["unproven"] == []
    assert [request.get("Authorization") for request in project.requests()] == [None, None]


def test_the_mock_is_tested_without_credentials(empty):
    empty.write("openapi.json", spec(**BEARER))
    with mock(empty, "openapi.json") as served:
        output = empty.spawn("test", "openapi.json", "--url", served.url, "--format=json")
        record = json.loads(output.communicate()[0])
    assert {result["status"] for result in record["results"]} == {"passed"}


@pytest.mark.parametrize(
    "name, values, expected",
    [("password", {}, []), ("password", {"password": "real"}, ["refused 401"]),
     ("note", {}, ["refused 401"])],
)
def test_a_401_is_fair_for_an_invented_password(project, name, values, expected):
    body = {"required": True, **as_json(thing(name, **{name: TEXT}))}
    describe(project, post={"requestBody": body, "responses": {"200": {}, "401": {}}})
    project.answer({"POST /a": [{"status": 401}]})
    project.configure(values=values)
    output = project.run(len(expected), "test", "--only", "required inputs", "--format=json")
    assert violations(json.loads(output)) == expected


@pytest.mark.parametrize("name, expected", [("password", []), ("note", ["refused 400 body.note"])])
def test_the_shortest_password_may_be_too_weak(empty, name, expected):
    def sign_up(body, **_):
        return 400 if len(str(body.get(name))) <= 4 else 200, {}

    stock = Stock()
    stock.route("POST /check", sign_up, thing(name, **{name: TEXT | {"minLength": 4}}))
    assert violations(run(empty, stock, "--only", "minimum length", "--only", "inputs")) == expected


def test_a_form_without_fields_may_be_taken_for_no_body(project):
    form = {"application/x-www-form-urlencoded": {"schema": thing(note=TEXT)}}
    post = {"requestBody": {"required": True, "content": form}, "responses": {"200": {}, "400": {}}}
    describe(project, post=post)
    project.answer({"POST /a": [{"status": 400}, {}]})
    record = project.test(0, "--only", "inputs")
    assert result_of(record, "POST /a :: required inputs")["status"] == "skipped"
    assert record["unproven"] == []


@pytest.mark.parametrize(
    "lines, status",
    [(['{"n": 1}\n', '{"n": 2}\n'], "passed"), (['{"n": 1}\n', '{"n": "two"}\n'], "skipped"),
     (['{"n": 1}\n'], "skipped"), ([], "skipped"), (['{"n": '], "failed")],
)
def test_an_open_stream_of_json_is_no_timeout(project, lines, status):
    shutil.copy(HERE / "typed_service.py", project.root / "service.py")
    project.write("answers.json", {"/a": {"application/json": lines},
                                   "/b": {"application/json": "{}"}})
    record = project.test(int(status == "failed"), "--timeout", "3")
    assert result_of(record, "GET /a :: required inputs")["status"] == status


def test_an_open_stream_without_a_media_type_is_blamed_only_for_that(project):
    shutil.copy(HERE / "typed_service.py", project.root / "service.py")
    project.write("answers.json", {"/a": {"": ['{"n": 1}\n', '{"n": 2}\n']},
                                   "/b": {"application/json": "{}"}})
    result = result_of(project.test(1, "--timeout", "3"), "GET /a :: required inputs")
    assert [violation["id"] for violation in result["violations"]] == ["media-type 200"]


def test_an_undocumented_success_does_not_hide_its_body_from_the_gate(project):
    project.configure()
    project.answer({"GET /a": [{"status": 201, "body": {"n": 1}}]})
    project.branch()
    project.answer({"GET /a": [{"status": 201, "body": {"n": "one"}}]})
    assert "body-type 201 /n" in json.dumps(project.gate("blocked")["new"])


def folders(update):
    """Folders by name. `update` gets the table, the name in the path, and the body."""
    stock = Stock()
    table = stock.tables["folders"] = {"a": {"name": "a", "note": "keep me"}}
    folder = thing("name", name=TEXT | {"minLength": 1}, note=TEXT)

    def is_valid(body):
        return isinstance(body.get("name"), str) and body["name"] != ""

    def create(body, **_):
        if not is_valid(body) or body["name"] in table:
            return 400, None
        table[body["name"]] = body
        return 201, body

    def change(folder, body, **_):
        if folder not in table or not is_valid(body):
            return 400 if folder in table else 404, None
        update(table, folder, body)
        return 200, body

    def show(folder, **_):
        return (200, table[folder]) if folder in table else (404, None)

    stock.route("POST /folders", create, folder, folder)
    stock.route("GET /folders/{folder}", show, gives=folder, key=TEXT)
    stock.route("PATCH /folders/{folder}", change, folder, folder, key=TEXT)
    stock.route("DELETE /folders/{folder}",
                lambda folder, **_: (200, {}) if table.pop(folder, None) else (404, None), key=TEXT)
    return stock


def test_a_renamed_resource_is_read_and_deleted_under_its_new_name(empty):
    def rename(table, old, body):
        table[body["name"]] = table.pop(old) | body

    stock = folders(rename)
    record = run(empty, stock, "--only", "PATCH")
    assert not [found for found in violations(record) if found.startswith("not-")]
    assert result_of(record, "PATCH /folders/{folder} :: update then read")["status"] == "passed"
    assert stock.data()["folders"] == {"a": {"name": "a", "note": "keep me"}}


def test_a_rename_that_does_not_last_is_a_lost_update(empty):
    record = run(empty, folders(lambda *_: None), "--only", "update then read")
    assert violations(record) == ["not-updated 200 /name"]
