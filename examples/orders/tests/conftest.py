"""Serves the shop on a free port, and gives the tests a client for it."""

import http.client
import json
import sys
import threading
from http.server import HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

sys.path.insert(0, str(Path(__file__).parent.parent))

import service  # noqa: E402


class Client:
    def __init__(self, port):
        self.port = port

    def request(self, method, path, body=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        headers = {"Content-Type": "application/json"} if body else {}
        connection.request(method, path, body and json.dumps(body), headers)
        response = connection.getresponse()
        text = response.read()
        return SimpleNamespace(status_code=response.status, json=lambda: json.loads(text))

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, body):
        return self.request("POST", path, body)


@pytest.fixture(scope="session")
def client():
    with HTTPServer(("127.0.0.1", 0), service.Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield Client(server.server_port)
        server.shutdown()
