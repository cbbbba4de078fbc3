"""What `specgate test` sends, checks and reports."""

import json
import os
import subprocess

import pytest
from project import START, WRONG, failures, operation, spec

TOKEN = "t0ken-" + "0123456789" * 9


def violations(record):
    return [(r["operation"], v["id"]) for r in failures(record) for v in r["violations"]]


def test_a_failure_has_its_name_place_spec_line_and_curl_line(project):
    project.answer({"GET /a": WRONG})
    output = project.run(1, "test", "openapi.json", "--start", START)
    lines = (project.root / "openapi.json").read_text().splitlines()
    line = 1 + [text.strip() for text in lines].index('"type": "integer"')
    assert "GET /a :: required inputs" in output
    assert f'200 body: /n is "one", expected an integer    openapi.json:{line}' in output
    assert 'curl "$URL/a"' in output


def test_two_runs_give_the_same_record_and_write_it(project):
    project.answer({"GET /a": WRONG})
    first = project.test(1, "--record", "runs/first.json")
    assert project.test(1, "--workers", "8") == first
    assert json.loads((project.root / "runs/first.json").read_text()) == first


@pytest.mark.parametrize("media_type", ["application/json", "multipart/form-data"])
def test_the_curl_line_repeats_the_request_exactly(project, serve, media_type):
    text = "it's \"$(touch hacked)\" `x` \\n %s é"
    post = operation(
        parameters=[{"name": n, "in": n, "example": "a'$b !"} for n in ("query", "header")],
        requestBody={"content": {media_type: {"example": {"text": text}}}},
    )
    project.write("openapi.json", spec(paths={"/$a!": {"post": post}}))
    project.answer({"POST /$a!": WRONG})
    url = serve()
    arguments = ["--url", url, "-H", f"X-Key: {TOKEN}", "--only", "example", "--format=json"]
    [result] = json.loads(project.run(1, "test", "openapi.json", *arguments))["results"]

    env = {"PATH": os.environ["PATH"], "URL": url, "X_KEY": TOKEN}
    subprocess.run(result["curl"], shell=True, env=env, check=True, cwd=project.root)
    sent, repeated = project.requests()
    for key in ("line", "body", "header", "X-Key", "Content-Type"):
        assert repeated[key] == sent[key]
    assert "\n" not in result["curl"] and not (project.root / "hacked").exists()


@pytest.mark.parametrize("first", [{"status": 500}, {"action": "hang_up"}])
def test_no_failed_request_is_sent_again(project, first):
    """Only one that has worked is, to see whether the service still serves."""
    project.answer({"GET /b": [first, {}]})
    assert [r["operation"] for r in failures(project.test(1))] == ["GET /b"]
    assert [request["line"] for request in project.requests()] == ["GET /a", "GET /b", "GET /a"]


def test_a_redirect_is_not_followed(project):
    project.answer({"GET /a": [{"status": 302, "headers": {"Location": "/elsewhere"}}]})
    assert violations(project.test(1)) == [("GET /a", "undocumented-status 302")]
    assert {request["line"] for request in project.requests()} == {"GET /a", "GET /b"}


def test_a_request_without_a_body_has_no_content_type(project):
    project.write("openapi.json", spec(paths={"/a": {"post": operation()}}))
    project.answer({"POST /a": [{}]})
    project.test(0)
    [request] = project.requests()
    assert "Content-Type" not in request and request["Content-Length"] == "0"


def test_loopback_is_never_reached_through_a_proxy(project, port):
    project.env.update(http_proxy=f"http://127.0.0.1:{port}", no_proxy="", NO_PROXY="")
    assert failures(project.test(0)) == []


def test_latency_leaves_out_the_wait_behind_our_own_requests(project):
    paths = {f"/slow{number}": {"get": operation()} for number in range(2)}
    paths["/timed"] = {"get": operation(**{"x-max-latency-ms": 700})}
    paths["/late"] = {"get": operation(**{"x-max-latency-ms": 20})}
    project.write("openapi.json", spec(paths=paths))
    slow = [{"delay": 0.8}]
    script = {"GET /slow0": slow, "GET /slow1": slow, "GET /late": [{"delay": 0.05}]}
    project.answer({**script, "GET /timed": [{}]})
    assert violations(project.test(1, "--workers", "8")) == [("GET /late", "latency 200")]


def test_a_request_that_hangs_is_a_named_failure(project):
    project.answer({"GET /b": [{"delay": 30}]})
    assert violations(project.test(1, "--timeout", "1")) == [("GET /b", "timeout")]


def test_an_endless_stream_does_not_hang_the_run(project):
    stream = {"content": {"text/event-stream": {"schema": {"type": "string"}}}}
    project.write("openapi.json", spec(paths={"/a": {"get": {"responses": {"200": stream}}}}))
    project.answer({"GET /a": [{"action": "stream"}]})
    [result] = project.test(0)["results"]
    assert result["status"] == "passed" and "not read to its end" in result["note"]


def test_https_is_verified(project):
    subprocess.run(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out ca.pem"
        " && cat key.pem ca.pem > both.pem",
        shell=True, check=True, cwd=project.root, capture_output=True,
    )
    start, url = f"{START} both.pem", ["--url", "https://127.0.0.1:$PORT"]
    project.test(2, *url, start=start)
    assert "certificate" in project.errors and project.requests() == []
    project.test(0, *url, "--ca-file", "ca.pem", start=start)
    project.test(0, *url, "--insecure", start=start)


@pytest.mark.parametrize("output_format", ["text", "json", "markdown"])
def test_credentials_are_in_nothing_that_is_written(project, output_format):
    project.answer({"GET /a": [{"body": {"n": TOKEN}}], "GET /b": [{"status": 500, "body": TOKEN}]})
    project.env["API"] = TOKEN
    arguments = ["-H", "Authorization: Bearer ${API}", "--record=run.json"]
    arguments += ["--format", output_format]
    output = project.run(1, "test", "openapi.json", "--start", f"{START} # {TOKEN}", *arguments)
    assert project.requests()[0]["Authorization"] == f"Bearer {TOKEN}"
    assert "t0ken" not in output + project.errors + (project.root / "run.json").read_text()
    assert "$AUTHORIZATION" in output


def test_what_a_service_wrote_stays_plain_text(project):
    closed = {"content": {"*/*": {"schema": {"additionalProperties": False}}}}
    project.write("openapi.json", spec(paths={"/a": {"get": {"responses": {"200": closed}}}}))
    project.answer({"GET /a": [{"body": {"\x1b[2J\n::error::```<b>": 1}}]})
    text = project.run(1, "test", "openapi.json", "--start", START)
    assert "/\\x1b[2J\\n::error::```<b> is not allowed" in text
    markdown = project.run(1, "test", "openapi.json", "--start", START, "--format=markdown")
    assert "  ````text\n  200 body: /\\x1b[2J\\n::error::```<b>" in markdown


def test_the_url_is_the_root_whatever_the_servers_say(project, serve):
    project.write("openapi.json", spec(servers=[{"url": "/v1"}]))
    project.answer({"GET /v2/a": [{}], "GET /v2/b": [{}]})
    project.run(0, "test", "openapi.json", "--url", serve() + "/v2/")
    assert [request["line"] for request in project.requests()] == ["GET /v2/a", "GET /v2/b"]


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["absent.yaml", "--start", START], "absent.yaml: there is no such file"),
        (["answers.json", "--start", START], "answers.json:1: this is not an OpenAPI spec"),
        (["openapi.json", "--no-config"], "--url URL or --start"),
        (["openapi.json", "--url", "localhost:80"], "URL is not valid"),
        (["openapi.json", "--start", START, "-H", "no colon"], "Name: value"),
        (["openapi.json", "--start", START, "-H", "A: ${NO_SUCH}"], "${NO_SUCH} is not set"),
        (["openapi.json", "--start", START, "--only", "nothing"], "matches no check"),
        (["openapi.json", "--start", START, "--wrokers", "2"], "--wrokers"),
    ],
)
def test_bad_input_exits_2_and_keeps_the_old_record(project, arguments, message):
    project.write("run.json", "earlier")
    project.run(2, "test", *arguments, "--record", "run.json")
    assert message in project.errors
    assert (project.root / "run.json").read_text() == "earlier"


def test_a_record_that_cannot_be_written_is_an_error_after_the_report(project):
    assert len(project.test(2, "--record", "openapi.json/run.json")["results"]) == 2
    assert "openapi.json/run.json: cannot write it" in project.errors


def test_a_reference_cannot_leave_the_specs_folder(project):
    project.write("api/openapi.json", spec(paths={"/a": {"$ref": "../openapi.json#/paths/~1a"}}))
    project.run(2, "test", "api/openapi.json", "--start", START)
    assert "is outside" in project.errors
    project.branch()
    project.test(0, spec="api/openapi.json")
