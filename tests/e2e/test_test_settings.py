"""What specgate.yaml and the flags tell `specgate test`, and how it meets a rate limit."""

import json
import os
import pty
import subprocess
from email.utils import formatdate

import pytest
from project import SPECGATE, START, WRONG, failures, operation, spec

TENANT = {"name": "tenant", "in": "query", "schema": {"type": "string"}}
BEARER = {
    "security": [{"token": []}],
    "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
}
LIMITED = {"status": 429, "headers": {"Retry-After": "0"}}


def lines(project):
    return [request["line"] for request in project.requests()]


def result_for(record, name):
    return next(result for result in record["results"] if result["operation"] == name)


def test_without_flags_it_runs_the_configs_service(project):
    project.write("sub/keep", "")
    project.branch()
    assert "PASSED" in project.run(0, "test", folder="sub")
    assert "specgate.yaml:3" in project.errors


def test_a_fixed_value_is_always_sent_and_never_varied(project):
    body = {"properties": {"owner": {"properties": {"country": {"enum": ["DE", "FR"]}}}}}
    content = {"required": True, "content": {"application/json": {"schema": body}}}
    paths = {"/a": {"get": operation(parameters=[TENANT])}}
    paths["/b"] = {"get": operation(parameters=[TENANT]), "post": operation(requestBody=content)}
    project.write("openapi.json", spec(paths=paths))
    project.answer({"POST /b": [{}]})
    project.env["TENANT"] = "acme"
    values = {"tenant": "${TENANT}", "GET /b": {"query.tenant": 7}, "body.owner.country": "FR"}
    project.configure(values=values)
    project.test(0, "--only", "inputs", "--only", "with ", "--only", " is ")
    assert set(lines(project)) == {"GET /a?tenant=acme", "GET /b?tenant=7", "POST /b"}
    assert {r["body"] for r in project.requests()} == {"", "{}", '{"owner":{"country":"FR"}}'}


def test_a_fixed_value_may_name_an_env_entry_that_names_a_variable(project):
    project.write("openapi.json", spec(paths={"/a": {"get": operation(parameters=[TENANT])}}))
    project.env["CUSTOMER"] = "acme"
    env = {"TENANT": "${CUSTOMER}-eu", "SELF": "localhost:${PORT}"}
    project.configure(values={"tenant": "${TENANT}"}, env=env)
    project.run(0, "test")
    assert set(lines(project)) == {"GET /a?tenant=acme-eu"}


def test_an_excluded_operation_is_not_called_and_says_why(project):
    project.configure(exclude={"* /b": "it sends real mail"})
    skipped = result_for(project.test(0), "GET /b")
    assert (skipped["status"], lines(project)) == ("skipped", ["GET /a"])
    assert "it sends real mail" in skipped["note"]
    project.test(0, "--no-config")
    assert "GET /b" in lines(project)


def test_a_new_exclusion_is_a_weaker_config(project):
    project.branch()
    project.configure(exclude={"GET /b": "it fails"})
    [loosening] = project.gate("blocked")["loosenings"]
    assert (loosening["kind"], loosening["after"]) == ("config_weakened", "exclude: GET /b")


@pytest.mark.parametrize(
    "keys, message",
    [
        ({"exclude": {"GET /c": "why"}}, 'specgate.yaml:7: "GET /c" matches no operation'),
        ({"exclude": {"GET /b": ""}}, "specgate.yaml:7: apis[0].exclude.GET /b"),
        ({"timeouts": {"GET /b": "soon"}}, "specgate.yaml:7: apis[0].timeouts.GET /b"),
        ({"values": {"tenat": 1}}, 'specgate.yaml:7: no parameter or request property is called'),
        ({"credentials": {"key": "secret"}}, 'no operation uses a security scheme called "key"'),
        ({"token_command": "echo no >&2; exit 3"}, "`token_command` exited with 3: no"),
        ({"token_command": "echo one; echo two"}, "must print the token, as one line"),
    ],
)
def test_a_mistake_in_the_config_stops_the_run_before_any_request(project, keys, message):
    project.configure(**keys)
    project.run(2, "test", "openapi.json", "--format=json")
    assert message in project.errors and project.requests() == []


def test_an_operation_may_have_a_timeout_of_its_own(project):
    project.answer({"GET /a": [{"delay": 0.6}], "GET /b": [{"delay": 30}]})
    project.configure(request_timeout="300ms", timeouts={"GET /a": "20s"})
    assert [result["operation"] for result in failures(project.test(1))] == ["GET /b"]


def test_an_operation_that_hangs_is_not_asked_again_and_again(project):
    project.write("openapi.json", spec(paths={"/a": {"get": operation(parameters=[TENANT])}}))
    project.answer({"GET /a": [{"delay": 30}]})
    record = project.test(1, "--timeout", "0.2")
    assert len(failures(record)) == 2 < len(record["results"])


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer ${SPECGATE_TOKEN}"}])
def test_the_token_command_runs_once_the_service_is_up(project, headers):
    project.write("openapi.json", spec(**BEARER))
    echo = [{"body": {"n": "s3cret-token"}}]
    project.answer({"GET /a": echo, "GET /login": echo})
    project.configure(token_command='curl -s "$URL/login" | jq -r .n', headers=headers)
    record = project.test(1, "--only", "required inputs")
    assert project.requests()[1]["Authorization"] == "Bearer s3cret-token"
    assert "s3cret" not in json.dumps(record)


def test_the_token_command_runs_in_the_configs_folder_also_with_a_url(project, serve):
    project.write("token.txt", "from-a-file")
    project.write("sub/keep", "")
    project.configure(token_command="cat token.txt")
    project.branch()
    url = serve()
    process = project.spawn("test", "--url", url, folder="sub")
    process.communicate()
    assert project.requests()[0]["Authorization"] == "Bearer from-a-file"


def test_a_flags_credential_wins_over_the_configs_and_none_is_made_up(project):
    project.write("openapi.json", spec(**BEARER))
    project.configure(headers={"Authorization": "Bearer from-config"})
    for arguments in (["--no-config"], [], ["-H", "authorization: Bearer from-flag"]):
        project.test(0, "--only", "GET /a :: required inputs", *arguments)
    sent = [r.get("Authorization") or r.get("authorization") for r in project.requests()]
    assert sent == [None, "Bearer from-config", "Bearer from-flag"]


def test_a_client_certificate_is_shown(project):
    for name in ("server", "client"):
        subprocess.run(
            f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name}"
            f" -addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.crt"
            f" && cat {name}.key {name}.crt > {name}.pem",
            shell=True, check=True, cwd=project.root, capture_output=True,
        )
    start, url = f"{START} server.pem client.crt", "https://127.0.0.1:$PORT"
    project.test(2, "--url", url, "--ca-file", "server.crt", start=start)
    assert "certificate" in project.errors and project.requests() == []
    project.test(0, "--url", url, "--ca-file=server.crt", "--client-cert=client.pem", start=start)
    files = {"ca_file": "server.crt", "client_cert": "client.crt", "client_key": "client.key"}
    project.configure(start=start, url=url, **files)
    project.run(0, "test")


def test_a_429_is_waited_out_and_reported(project):
    soon = {"Date": formatdate(0, usegmt=True), "Retry-After": formatdate(1, usegmt=True)}
    project.answer({"GET /a": [LIMITED, {"status": 429, "headers": soon}, {}]})
    [note] = project.test(0)["sources"][0]["notes"]
    assert "429 to 2 requests" in note and lines(project) == ["GET /a"] * 3 + ["GET /b"]


def test_a_429_hides_no_failure(project):
    unavailable = {"status": 503, "headers": {"Retry-After": "0"}}
    project.answer({"GET /a": [LIMITED, *WRONG], "GET /b": [unavailable, {}]})
    assert [result["operation"] for result in failures(project.test(1))] == ["GET /a", "GET /b"]


@pytest.mark.parametrize("wait, requests", [("0", 7), ("3600", 1)])
def test_a_rate_limit_that_does_not_lift_is_inconclusive(project, wait, requests):
    limited = operation()
    limited["responses"]["429"] = {}
    project.write("openapi.json", spec(paths={"/a": {"get": limited}, "/b": {"get": limited}}))
    project.answer({"GET /a": [{"status": 429, "headers": {"Retry-After": wait}}]})
    assert result_for(project.test(2), "GET /a")["status"] == "skipped"
    assert "kept answering 429" in project.errors and len(project.requests()) == requests


@pytest.mark.parametrize("body, code", [({"n": 1}, 0), ({"n": "one"}, 1)])
def test_an_endless_series_is_checked_as_far_as_it_is_read(project, body, code):
    item = {"itemSchema": {"properties": {"n": {"type": "integer"}}}}
    get = {"responses": {"200": {"content": {"application/x-ndjson": item}}}}
    project.write("openapi.json", spec(openapi="3.2.0", paths={"/a": {"get": get}}))
    project.answer({"GET /a": [{"action": "flow", "type": "application/x-ndjson", "body": body}]})
    [result] = project.test(code)["results"]
    assert "not read to its end" in result["note"]


def test_one_cause_is_printed_once_with_the_checks_that_it_affects(project):
    shared = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/A"}}}}
    get = {"parameters": [TENANT], "responses": {"200": shared}}
    components = {"schemas": {"A": {"properties": {"n": {"type": "integer"}}}}}
    paths = {"/a": {"get": get}, "/b": {"get": get}}
    project.write("openapi.json", spec(paths=paths, components=components))
    project.answer({"GET /a": WRONG, "GET /b": WRONG})
    output = project.run(1, "test")
    assert output.count("expected an integer") == 1
    assert "also GET /b :: required inputs, all inputs, with tenant, tenant in Unicode" in output
    assert "2 of 2 operations proven, 2 of 2 documented responses seen" in output


def test_progress_is_shown_on_a_terminal_alone(project):
    project.run(0, "test")
    assert "\r" not in project.errors and "checks" not in project.errors
    screen, terminal = pty.openpty()
    env = {**project.env, "TERM": "xterm"}
    subprocess.run([SPECGATE, "test"], cwd=project.root, env=env, stderr=terminal, check=True)
    shown = os.read(screen, 10_000).decode()
    assert "] 1 of 2 checks" in shown and shown.endswith("\r\x1b[K")
