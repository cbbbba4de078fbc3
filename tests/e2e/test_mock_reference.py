"""The mock against outside answers: the reference requests and the JSON Schema Test Suite."""

import json
import subprocess
import sys

import pytest
from project import HERE, ROOT, failures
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
    empty.write("api.json", {"openapi": "3.1.0", "paths": {"/": takes_and_gives("schema.json")}})
    wrong, count = [], 0
    for path in paths:
        for group in json.loads(path.read_text()):
            empty.write("schema.json", json.dumps(group["schema"]))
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


def assert_passes_its_own_tests(project, spec, *flags):
    with mock(project, spec, "--stateful", "--quiet") as server:
        arguments = [spec, "--url", server.url, "--no-config", "--format=json", *flags]
        process = project.spawn("test", *arguments)
        output, errors = process.communicate(timeout=300)
    record = json.loads(output)
    assert failures(record) == []
    assert process.returncode == 0, errors
    assert record["unproven"] == []


def test_the_yardsticks_stateful_mock_passes_the_contract_tests(empty, shared):
    assert_passes_its_own_tests(empty, shared / "yardstick" / "openapi.yaml")


def test_the_orders_examples_stateful_mock_passes_the_contract_tests(empty):
    assert_passes_its_own_tests(empty, ROOT / "examples/orders/openapi.yaml")


def test_the_fastapi_examples_stateful_mock_passes_the_contract_tests(empty):
    command = [sys.executable, "-Bc", "import app, json; print(json.dumps(app.app.openapi()))"]
    written = subprocess.check_output(command, cwd=ROOT / "examples/fastapi", text=True)
    empty.write("api.json", written)
    assert_passes_its_own_tests(empty, "api.json")


def test_the_librarys_stateful_mock_passes_the_contract_tests(empty):
    secrets = ["apiKey=a", "branch=b", "queryKey=c", "basic=user:password"]
    flags = [f"--auth={secret}" for secret in secrets]
    assert_passes_its_own_tests(empty, HERE / "library.yaml", "--delete-any", *flags)
