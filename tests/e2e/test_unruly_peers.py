"""Services and clients that misbehave on the wire."""

import json
import os
import socket
import struct
import sys
from contextlib import ExitStack

import pytest
from project import HERE, failures
from running_mock import PETS, mock

LIMIT = "" if "SPECGATE_SANITIZED" in os.environ else "ulimit -v 1000000; "

VIOLATIONS = {
    "timeout": ["hangs", "drips its headers", "drips its body"],
    "broken-response": [
        "resets at once", "resets in its body", "closes at once", "closes in its headers",
        "closes in a chunk", "sends less than it says", "says a negative length",
        "says a terabyte", "speaks no HTTP", "packs wrongly", "floods one header",
    ],
    "response-too-large": [
        "floods", "floods in chunks", "floods packed", "floods headers", "floods trailers",
        "floods interim answers",
    ],
    "body-syntax": ["sends more than it says", "nests deeply", "sends millions of values"],
}


def run_against(project, way, timeout):
    """Within a gigabyte of memory, except that sanitizers reserve terabytes."""
    start = f"{sys.executable} {HERE}/unruly_service.py $PORT '{way}'"
    command = f'specgate test openapi.json --start "$START" --timeout {timeout} --record run.json'
    ended = project.shell(LIMIT + command, START=start)
    assert ended.returncode in (0, 1), ended.stdout
    return json.loads((project.root / "run.json").read_text())


@pytest.mark.parametrize("way, rule", [(w, r) for r, ways in VIOLATIONS.items() for w in ways])
def test_a_bad_answer_is_a_named_failure_and_the_run_goes_on(project, way, rule):
    record = run_against(project, way, timeout=1 if rule == "timeout" else 60)
    assert [result["status"] for result in record["results"]] == ["failed", "passed"]
    assert [violation["id"].split()[0] for violation in failures(record)[0]["violations"]] == [rule]


def test_a_service_may_log_more_than_fits_in_memory(project):
    assert failures(run_against(project, "logs gigabytes", timeout=60)) == []


POST = b"POST /pets HTTP/1.1\r\nContent-Type: application/json\r\n"
STALLS = [
    b"",
    b"GET /pe",
    POST + b"X: ",
    POST + b"Content-Length: 100\r\n\r\n{",
    POST + b"Transfer-Encoding: chunked\r\n\r\n5\r\n{",
    POST + b"Expect: 100-continue\r\nContent-Length: 100\r\n\r\n",
    b"GET /pets HTTP/1.1\r\nPrefer: delay=600000\r\n\r\n",
    bytes(range(256)),
]


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=60)


def send_until_refused(client, part, most):
    """Returns whether the mock stopped reading before `most` bytes."""
    try:
        for _ in range(most // len(part)):
            client.sendall(part)
    except OSError:
        return True
    return False


@pytest.mark.parametrize("flags", [[], ["--stateful"]])
def test_stalled_clients_do_not_hold_up_the_mock(empty, flags):
    empty.write("api.yaml", PETS)
    with mock(empty, "api.yaml", "--quiet", *flags) as server, ExitStack() as clients:
        for start in STALLS * 20:
            clients.enter_context(connect(server)).sendall(start)
        deaf = clients.enter_context(connect(server))
        deaf.settimeout(0.5)
        assert send_until_refused(deaf, b"GET /pets HTTP/1.1\r\n\r\n" * 100, most=2**30)
        assert server.call("POST", "/pets", {"name": "Tom"}).status == 201


def test_clients_that_reset_do_not_harm_the_mock(empty):
    empty.write("api.yaml", PETS)
    with mock(empty, "api.yaml") as server:
        for start in [*STALLS, b"GET /pets HTTP/1.1\r\n\r\n" * 50] * 10:
            with connect(server) as client:
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                client.sendall(start)
        assert server.call("GET", "/pets").status == 200


CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"


@pytest.mark.parametrize("start", [CHUNKED, CHUNKED + b"1\r\nx", CHUNKED + b"0\r\n"])
def test_an_endless_line_between_chunks_is_refused(empty, start):
    empty.write("api.yaml", PETS)
    with mock(empty, "api.yaml", "--max-body", "100KB") as server, connect(server) as client:
        client.sendall(start + b"0" * 2**20)
        client.settimeout(20)
        assert client.recv(100).split()[1] in (b"400", b"413")
