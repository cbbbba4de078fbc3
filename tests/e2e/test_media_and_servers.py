"""Every media type of a response is asked for and checked, wherever the operation is served."""

import json
import os
import shutil
import subprocess

import pytest
from project import HERE, OBJECT, failures, operation, spec
from running_mock import mock

JSON, XML, EVENTS = "application/json", "application/xml", "text/event-stream"
BOTH = {JSON: '{"n": 1}', XML: "<a><n>1</n></a>"}


def offering(*media_types):
    return {"content": {media_type: {"schema": OBJECT} for media_type in media_types}}


def describe(project, response):
    project.write("openapi.json", spec(paths={"/a": {"get": {"responses": {"200": response}}}}))


def statuses(record):
    return {result["id"].split(" :: ")[1]: result["status"] for result in record["results"]}


@pytest.fixture
def typed(project):
    shutil.copy(HERE / "typed_service.py", project.root / "service.py")
    describe(project, offering(JSON, XML))
    project.write("answers.json", {"/a": BOTH})
    return project


def test_a_fault_in_the_second_media_type_is_found(typed):
    assert set(statuses(typed.test(0)).values()) == {"passed"}
    typed.write("answers.json", {"/a": {**BOTH, XML: "<a><n>one</n></a>"}})
    [failure] = failures(typed.test(1))
    assert failure["id"] == "GET /a :: response as application/xml"
    assert failure["violations"][0]["id"] == "body-type 200 /n"


def test_a_media_type_that_is_no_longer_served_blocks_until_the_spec_drops_it(typed):
    typed.branch()
    typed.write("answers.json", {"/a": {JSON: BOTH[JSON]}})
    assert statuses(typed.test(0))["response as application/xml"] == "skipped"
    assert "asked for application/xml" in json.dumps(typed.gate("blocked"))
    describe(typed, offering(JSON))
    [change] = typed.gate("pass")["spec_changes"]
    assert change["rule"] == "response-media-type-removed"


@pytest.mark.parametrize("last, code", [("data: {\"n\": \"o", 0), ("data: {\"n\": \"o\"}\n\n", 1)])
def test_an_endless_stream_is_checked_up_to_its_last_whole_event(typed, last, code):
    data = {"contentMediaType": JSON, "contentSchema": OBJECT}
    describe(typed, {"content": {EVENTS: {"itemSchema": {"properties": {"data": data}}}}})
    typed.edit("openapi.json", "3.0.3", "3.2.0")
    typed.write("answers.json", {"/a": {EVENTS: ['data: {"n": 1}\n\n', last]}})
    assert list(statuses(typed.test(code)).values()) == [["passed", "failed"][code]]


def test_the_mock_meets_its_own_spec_in_every_media_type(empty):
    types = [JSON, XML, "text/xml; charset=utf-16", "application/yaml", "text/csv", EVENTS,
             "application/json; version=2", "application/x-www-form-urlencoded", "multipart/mixed"]
    response = offering(*types)
    data = {"type": "string", "contentMediaType": JSON, "contentSchema": OBJECT}
    response["content"][EVENTS] = {"itemSchema": {"properties": {"data": data}}}
    response["content"]["multipart/mixed"] = {"itemSchema": OBJECT}
    limit = {"name": "limit", "in": "query", "schema": {"type": "integer"}}
    post = {"parameters": [limit], "requestBody": offering(JSON, XML),
            "responses": {"200": response, "400": offering(JSON, XML)}}
    empty.write("openapi.json", spec(paths={"/a": {"post": post}}, openapi="3.2.0"))
    with mock(empty, "openapi.json") as served:
        output = empty.spawn("test", "openapi.json", "--url", served.url, "--format=json")
        seen = statuses(json.loads(output.communicate()[0]))
        refusal = served.call("POST", "/a", "<a><n>one</n></a>", {"Content-Type": XML})
    assert set(seen.values()) == {"passed"}
    assert {f"response as {name}" for name in types} | {f"400 response as {XML}"} <= set(seen)
    assert refusal.violations[0]["place"] == "body /n"


def with_own_server(url):
    paths = {"/a": {"get": operation()}, "/b": {"servers": [{"url": url}], "get": operation()}}
    return spec(paths=paths, servers=[{"url": "https://shop.example/api/v1"}])


def test_an_operation_is_called_under_its_own_base_path_and_so_is_its_curl_line(project, serve):
    project.write("openapi.json", with_own_server("/files"))
    project.answer({"GET /api/v1/a": [{}], "GET /files/b": [{"body": {"n": "one"}}]})
    [failure] = failures(project.test(1))
    env = {"PATH": os.environ["PATH"], "URL": serve() + "/api/v1"}
    subprocess.run(failure["curl"], shell=True, env=env, check=True)
    lines = [request["line"] for request in project.requests()]
    assert lines == ["GET /api/v1/a", "GET /files/b", "GET /files/b"]


@pytest.mark.parametrize("script, status", [({"GET /up/b": [{}]}, "passed"), ({}, "skipped")])
def test_an_operation_of_another_host_is_tried_here_and_not_blamed(project, script, status):
    project.write("openapi.json", with_own_server("https://uploads.example/up"))
    project.answer({"GET /api/v1/a": [{}], **script})
    assert [result["status"] for result in project.test(0)["results"]] == ["passed", status]


def test_the_mock_serves_an_operation_under_its_own_base_path(empty):
    empty.write("openapi.json", with_own_server("/files"))
    with mock(empty, "openapi.json") as served:
        found = [served.call("GET", path).status for path in ("/files/b", "/b", "/api/v1/b")]
    assert found == [200, 200, 404]
