"""The mock against outside answers: the reference requests and the JSON Schema Test Suite."""

import json

import pytest
from project import ROOT, failures
from running_mock import mock


def differences(case, answer):
    expected = case["expect_status"]
    media_type = (answer.headers["Content-Type"] or "").split(";")[0]
    if answer.status // 100 != 4 if expected == "4xx" else answer.status != expected:
        yield f"status {answer.status}"
    elif case.get("expect_content_type", media_type) != media_type:
        yield f"type {media_type}"
    elif "expect_json" in case and answer.json != case["expect_json"]:
        yield f"body {answer.body}"
    else:
        yield from (key for key in case.get("expect_keys", []) if key not in answer.json)
        yield from (key for key in case.get("expect_absent_keys", []) if key in answer.json)


@pytest.mark.parametrize("flags", [[], ["--stateful"], ["--dynamic"]])
def test_every_reference_request_gets_its_answer(empty, shared, flags):
    wrong, count = [], 0
    for path in sorted((shared / "mock-cases").glob("*/case.json")):
        with mock(empty, path.parent / "openapi.yaml", *flags) as server:
            for case in json.loads(path.read_text())["requests"]:
                answer = server.call(case["method"], case["path"], case["body"], case["headers"])
                wrong += [(path.parent.name, case, fault) for fault in differences(case, answer)]
                count += 1
    assert wrong == []
    assert count >= 61


def takes_and_gives(file):
    content = {"content": {"application/json": {"schema": {"$ref": file}}}}
    return {"post": {"requestBody": {"required": True, **content}, "responses": {"200": content}}}


def test_a_schema_in_its_own_file_judges_requests_as_the_official_suite_says(empty, shared):
    """Formats are left out, since the suite takes them for annotations; so are remote schemas."""
    paths = sorted(shared.glob("json-schema-suite/**/draft2020-12/*.json"))
    paths = [path for path in paths if "remotes" not in path.parts and path.stem != "format"]
    wrong, count = [], 0
    for path in paths:
        for group in json.loads(path.read_text()):
            empty.write("schema.json", json.dumps(group["schema"]))
            empty.write("api.json", {"openapi": "3.1.0", "paths": {"/": takes_and_gives("schema.json")}})
            if "localhost:1234" in json.dumps(group["schema"]) and "vocabulary" in path.stem:
                continue
            with mock(empty, "api.json") as server:
                if "is remote" in server.errors():
                    continue
                for test in group["tests"]:
                    headers = {"Content-Type": "application/json"}
                    status = server.call("POST", "/", json.dumps(test["data"]), headers).status
                    count += 1
                    if status != (200 if test["valid"] else 400):
                        wrong.append((path.stem, group["description"], test["description"], status))
    assert wrong == []
    assert count > 1000


def assert_passes_its_own_tests(project, spec):
    with mock(project, spec, "--stateful", "--quiet") as server:
        process = project.spawn("test", spec, "--url", server.url, "--format=json", "-H", "Authorization: Bearer any")
        output, errors = process.communicate(timeout=300)
    record = json.loads(output)
    assert failures(record) == []
    assert process.returncode == 0, errors
    proven = {result["operation"] for result in record["results"] if result["status"] == "passed"}
    assert len(proven) == server.announced["operations"]


def test_the_yardsticks_stateful_mock_passes_the_contract_tests(empty, shared):
    assert_passes_its_own_tests(empty, shared / "yardstick" / "openapi.yaml")


@pytest.mark.parametrize("spec", sorted(ROOT.glob("examples/*/openapi.*")), ids=lambda p: p.parent.name)
def test_an_examples_stateful_mock_passes_the_contract_tests(empty, spec):
    assert_passes_its_own_tests(empty, spec)
