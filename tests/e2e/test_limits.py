"""Past each limit of docs/reference/limits.md there is a clear refusal, within 1 GB of memory."""

import json
import os
import resource
import subprocess

import pytest
from project import SPECGATE, operation, spec
from spec_edits import as_json, ref
from suite_reports import junit

GIGABYTE = 1 << 30


def run_capped(project, code, *arguments, cap=GIGABYTE):
    """The bound on CPU time is far above what is needed. It only turns a hang into a failure."""
    def set_limits():
        # A sanitizer reserves terabytes.
        if "ASAN_OPTIONS" not in os.environ:
            resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
            resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    process = subprocess.run(
        [SPECGATE, *arguments], cwd=project.root, capture_output=True, text=True,
        preexec_fn=set_limits,
    )
    assert process.returncode == code, process.stdout[:2000] + process.stderr[:2000]
    return process.stdout + process.stderr


def with_schemas(schemas):
    body = {"post": operation(requestBody={"required": True, **as_json(ref("S0"))})}
    return json.dumps(spec(paths={"/a": body}, components={"schemas": schemas}))


def chain(length, link):
    return {f"S{index}": link(ref(f"S{index + 1}")) for index in range(length)} | {f"S{length}": {}}


def doubling_aliases(seed):
    lines = [f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]" for n in range(1, 40)]
    return "\n".join([f"a0: &a0 {seed}", *lines])


def chain_of_responses():
    responses = {f"R{n}": {"$ref": f"#/components/responses/R{n + 1}"} for n in range(5000)}
    paths = {"/a": {"get": {"responses": {"200": {"$ref": "#/components/responses/R0"}}}}}
    return json.dumps(spec(paths=paths, components={"responses": responses}))


REFUSED = {
    "nesting": (lambda: "[" * 1_000_000, "nested more than 256 deep"),
    "nesting in YAML": (lambda: "a: " + "{a: " * 100_000, "nested more than 256 deep"),
    "values": (lambda: "[" + "[]," * 5_000_000 + "0]", "more than 4000000 values"),
    "values in YAML": (lambda: "- a: 1\n" * 2_500_000, "more than 4000000 values"),
    "values in YAML's flow style":
        (lambda: "a: [" + "x," * 5_000_000 + "x]", "more than 4000000 values"),
    "aliases": (lambda: doubling_aliases("x"), "aliases expand"),
    "aliases of a long text": (lambda: doubling_aliases("x" * 1_000_000), "aliases expand"),
    "$ref chain": (lambda: with_schemas(chain(50_000, lambda next: next)), "chain of more than"),
    "allOf chain":
        (lambda: with_schemas(chain(50_000, lambda next: {"allOf": [next]})), "chain of more than"),
    "chain of responses": (chain_of_responses, "chain of more than"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_spec_past_a_limit_is_refused_with_its_line(empty, name):
    write, message = REFUSED[name]
    empty.write("spec.yaml", write())
    output = run_capped(empty, 2, "generate", "tests", "spec.yaml", "--out", "cases")
    assert message in output and "spec.yaml:" in output


def test_two_specs_past_a_limit_are_refused_before_they_take_memory(empty):
    empty.write("spec.json", "[\n" + "{}," * 30_000_000 + "0]")
    output = run_capped(empty, 2, "diff", "spec.json", "spec.json")
    assert "spec.json:2: the file holds more than 4000000 values" in output


@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="a sanitizer cannot run under a cap")
def test_a_lack_of_memory_within_the_limits_is_inconclusive(empty):
    empty.write("spec.json", json.dumps(spec(paths={}) | {"x-many": [{}] * 3_900_000}))
    for megabytes in range(300, 600, 50):
        output = run_capped(empty, 2, "diff", "spec.json", "spec.json", cap=megabytes << 20)
        assert "out of memory" in output


@pytest.mark.parametrize("command, size, message", [
    ("check", 129 << 20, "larger than 128 MiB"), ("record", 2049 << 20, "larger than 2048 MiB"),
])
def test_a_file_that_is_too_large_is_not_read(empty, command, size, message):
    with (empty.root / "large").open("wb") as file:
        file.truncate(size)
    assert message in run_capped(empty, 2, command, "large")


NESTED = "[" * 1000 + "]" * 1000
LONG_NAME = 17 << 20
REFUSED_REPORTS = {
    "nested JUnit": (lambda: "<testsuite>" * 1_000_000, "nested more than 256"),
    "nested TRX": (lambda: "<TestRun>" + "<Results>" * 1000, "nested more than 256"),
    "nested TAP": (lambda: "1..1\n" + "    " * 300 + "not ok 1\nok 1\n", "nested more than 256"),
    "nested Go": (lambda: '{"Action":"pass","a":%s}' % NESTED, "nested more than 256"),
    "nested CTRF": (lambda: '{"results":{"tests":%s}}' % NESTED, "nested more than 256"),
    "nested record": (lambda: '{"format":1,"results":%s}' % NESTED, "nested more than 256"),
    "values in a record":
        (lambda: '{"format":1,"results":[%s0]}' % ("0," * 5_000_000), "more than 4000000 values"),
    "long attribute": (lambda: junit({"a" * LONG_NAME: "passed"}), "larger than 16 MiB"),
    "long line": (lambda: "1..1\nok 1 - " + "a" * LONG_NAME, "larger than 16 MiB"),
    "long id": (
        lambda: '{"format":1,"results":[{"id":"%s","status":"passed"}]}' % ("a" * LONG_NAME),
        "larger than 16 MiB",
    ),
}


@pytest.mark.parametrize("name", REFUSED_REPORTS)
def test_a_report_past_a_limit_is_refused_by_name(empty, name):
    write, message = REFUSED_REPORTS[name]
    empty.write("large", write())
    output = run_capped(empty, 2, "record", "large")
    assert message in output and "large:" in output


def test_a_go_package_may_end_as_often_as_it_has_tests(empty):
    attempt = ('{"Action":"run","Package":"p","Test":"T%d"}\n'
               '{"Action":"pass","Package":"p"}\n')
    empty.write("events", "".join(attempt % number for number in range(200_000)))
    run_capped(empty, 0, "record", "events", "--out", "run.json")
    assert len(json.loads((empty.root / "run.json").read_text())["results"]) == 200_000


def test_compositions_that_double_at_each_level_are_refused(empty):
    schemas = chain(60, lambda next: {"allOf": [next, next]})
    schemas["S0"]["example"] = 1
    empty.write("spec.json", with_schemas(schemas).replace('"3.0.3"', '"3.1.0"'))
    assert "too many steps" in run_capped(empty, 2, "check", "spec.json")


def test_a_pattern_that_backtracks_without_end_is_given_up_on(empty):
    text = {"type": "string", "pattern": "(a+)+b?c", "example": "a" * 50_000 + "xc"}
    empty.write("spec.json", with_schemas({"S0": text}))
    assert "within the step limit" in run_capped(empty, 1, "check", "spec.json")


def generated_cases(project, schema):
    project.write("spec.json", with_schemas({"S0": schema}))
    arguments = ("generate", "tests", "spec.json", "--out", "cases", "--format=json")
    found, _ = json.JSONDecoder().raw_decode(run_capped(project, 0, *arguments))
    return found["files"][0]


def test_a_value_that_would_be_huge_is_not_generated(empty):
    text = {"type": "string", "minLength": 90_000}
    row = {"type": "array", "minItems": 4000, "items": text}
    table = {"type": "array", "minItems": 4000, "items": row}
    assert generated_cases(empty, table)["no_valid_request"]


def test_an_operation_gets_a_bounded_number_of_cases(empty):
    properties = {f"p{n}": {"type": "integer", "minimum": 0, "maximum": 9} for n in range(2000)}
    assert 400 < generated_cases(empty, {"type": "object", "properties": properties})["cases"] < 600
