"""A service that holds somebody's records before the tests come, put together from API shapes.

It checks nothing that it need not, so that even an invalid request does its damage.
"""

import copy
import itertools
import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

TEXT, NUMBER = {"type": "string"}, {"type": "integer", "minimum": 1}
NAMES = ["urgent", "later", "a", "sample"]
HANG_UP = None  # In place of a status.


def thing(*required, **properties):
    schema = {"type": "object", "properties": properties}
    return schema | {"required": required} if required else schema


def many(schema):
    return {"type": "array", "items": schema}


def as_json(schema):
    return {"content": {"application/json": {"schema": schema}}}


RECORD = thing(id=NUMBER, name=TEXT, note=TEXT)


class Table(dict):
    """Records by the text of their key."""

    def __init__(self):
        super().__init__()
        self.numbers = itertools.count(1)
        for name in NAMES:
            self.add({"name": name, "note": "keep me"})

    def add(self, fields):
        number = next(self.numbers)
        self[str(number)] = {**fields, "id": number}
        return self[str(number)]

    def named(self, name):
        return next((record for record in self.values() if record.get("name") == name), None)

    def show(self, id, **_):
        return (200, self[id]) if id in self else (404, None)

    def change(self, id, body, **_):
        if id in self:
            self[id].update({key: value for key, value in body.items() if key != "id"})
        return self.show(id)

    def remove(self, id, **_):
        return (200, {}) if self.pop(str(id), None) else (404, None)

    def create(self, body, **_):
        return 201, self.add(body)


class Stock:
    def __init__(self):
        self.paths, self.handlers, self.tables, self.requests = {}, [], {}, []

    def table(self, name):
        return self.tables.setdefault(name, Table())

    def route(self, operation, handler, takes=None, gives=RECORD, query=(), key=NUMBER):
        method, path = operation.split()
        parameters = [
            {"name": name, "in": "path", "required": True, "schema": key}
            for name in re.findall(r"{(\w+)}", path)
        ] + [{"name": name, "in": "query", "schema": NUMBER} for name in query]
        responses = {"2XX": as_json(gives), "4XX": {}}
        entry = {"parameters": parameters, "responses": responses}
        if takes:
            entry["requestBody"] = {"required": True, **as_json(takes)}
        self.paths.setdefault(path, {})[method.lower()] = entry
        pattern = re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", operation)
        self.handlers.append((pattern, handler))
        self.handlers.sort(key=lambda entry: entry[0].count("?P"))

    def items(self, name, methods="GET PATCH DELETE"):
        """Gives a table the usual operations on its items. LIST and POST are the collection's."""
        table = self.table(name)
        rows = {
            "GET": (f"GET /{name}/{{id}}", table.show),
            "PUT": (f"PUT /{name}/{{id}}", table.change, thing("note", note=TEXT)),
            "PATCH": (f"PATCH /{name}/{{id}}", table.change, thing("note", note=TEXT)),
            "DELETE": (f"DELETE /{name}/{{id}}", table.remove),
            "POST": (f"POST /{name}", table.create, thing("name", name=TEXT, note=TEXT)),
            "LIST": (f"GET /{name}", lambda **_: (200, [*table.values()]), None, many(RECORD)),
        }
        for method in methods.split():
            self.route(*rows[method])
        return table

    def spec(self):
        return {"openapi": "3.0.3", "info": {"title": "Stock", "version": "1"}, "paths": self.paths}

    def data(self):
        return copy.deepcopy({name: dict(table) for name, table in self.tables.items()})

    def answer(self, method, target, raw):
        url = urlsplit(target)
        self.requests.append(f"{method} {target}")
        try:
            body = json.loads(raw)
        except ValueError:
            body = {}
        for pattern, handler in self.handlers:
            if match := re.fullmatch(pattern, f"{method} {url.path}"):
                keys = {name: unquote(text) for name, text in match.groupdict().items()}
                body = body if isinstance(body, dict) else {"items": body}
                return handler(body=body, query=dict(parse_qsl(url.query)), **keys)
        return 404, None

    @contextmanager
    def serving(self):
        stock = self

        class Handler(BaseHTTPRequestHandler):
            def serve(self):
                raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                status, value = stock.answer(self.command, self.path, raw)
                if status is HANG_UP:
                    return
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.end_headers()
                self.wfile.write(json.dumps(value).encode())

            def log_message(self, *arguments):
                pass

            do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = serve

        with HTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=[0.01]).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}"
            finally:
                server.shutdown()
