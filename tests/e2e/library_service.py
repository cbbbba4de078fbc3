"""Serves library.yaml: library_service.py PORT [FAULT...].

Python's jsonschema checks each request, so a case that specgate mislabels shows as a failure. The
service has business rules that its spec cannot state. A fault is one of:

    overlook:OPERATION:KEYWORD    that keyword is not enforced
    refuse:OPERATION:TEXT         a request that holds the text gets 400
    crash:OPERATION:TEXT          the same, with 500
    or a name that the code below asks about.
"""

import base64
import itertools
import json
import os
import re
import sys
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

import jsonschema
import yaml

SPEC = yaml.safe_load(Path(__file__).with_name("library.yaml").read_text())
FAULTS = sys.argv[2:]
FORMATS = jsonschema.FormatChecker(["email", "date", "uuid"])
BASIC = "Basic " + base64.b64encode(b"clerk:open sesame").decode()

books = {"9780000000001": {"isbn": "9780000000001", "title": "Odes", "genre": "poetry"}}
reviews, members, loans, shelves, replies = {}, {}, {}, {}, {}
rooms = {1: {"id": 1}, 2: {"id": 2}}
numbers = itertools.count(1)


class Reply(Exception):
    def __init__(self, status, body=None, **headers):
        self.status, self.headers = status, headers
        self.body = {"message": body} if isinstance(body, str) else body


def find(table, key):
    if key not in table:
        raise Reply(404, "not found")
    return table[key]


class Library:
    def listBooks(self, search="", **filters):
        if search not in ("", "odes"):
            return Reply(400, "the search is not understood")
        return Reply(200, {"data": list(books.values())})

    def addBook(self, body):
        if body["isbn"] in books:
            return Reply(409, "conflict")
        books[body["isbn"]] = dict(body)
        if "drops-a-property" in FAULTS:
            books[body["isbn"]].pop("pages", None)
        return Reply(201, body)

    def getBook(self, isbn):
        if "cannot-find" in FAULTS:
            return Reply(404, "not found")
        return Reply(200, find(books, isbn))

    def editBook(self, isbn, body):
        if "cannot-edit" in FAULTS:
            return Reply(404, "not found")
        if "loses-the-rest" in FAULTS:
            find(books, isbn).pop("pages", None)
        ignored = "note" if "ignores-a-property" in FAULTS else ""
        find(books, isbn).update({key: value for key, value in body.items() if key != ignored})
        return Reply(204)

    def removeBook(self, isbn):
        find(books, isbn)
        if any(loan["isbn"] == isbn for loan in loans.values()):
            return Reply(409, "it is on loan")
        del books[isbn]
        reviews.pop(isbn, None)
        return Reply(204)

    def listReviews(self, isbn):
        return find(books, isbn) and Reply(200, reviews.get(isbn, []))

    def addReview(self, isbn, body):
        if find(books, isbn) and "forgets-reviews" not in FAULTS:
            reviews.setdefault(isbn, []).append(body)
        return Reply(201)

    def addMember(self, body):
        if "guardian" in body and "no-guardian-rule" not in FAULTS:
            return Reply(422, "no such guardian")
        if any(member["email"] == body["email"].lower() for member in members.values()):
            return Reply(400, "a member with this email already exists")
        number = next(numbers)
        members[number] = {**body, "email": body["email"].lower()}
        number += 1000 if "wrong-location" in FAULTS else 0
        return Reply(201, Location=f"http://library.invalid/v1/members/{number}")

    def getMember(self, id):
        if "finds-anyone" in FAULTS and id not in members:
            return Reply(200, {"email": "nobody@example.com", "age": 0})
        return Reply(200, find(members, id))

    def lend(self, body, **headers):
        key = headers["Idempotency-Key"]
        if key not in replies:
            find(books, body["isbn"]), find(members, body["memberId"])
            if "voucher" in body:
                return Reply(422, "no such voucher")
            ticket = f"T{next(numbers)}"
            loans[ticket] = body
            replies[key] = Reply(201, {"ticket": ticket})
        return replies[key]

    def getLoan(self, ticket):
        return Reply(200, find(loans, ticket))

    def endLoan(self, ticket):
        if find(loans, ticket) and "keeps-loans" not in FAULTS:
            del loans[ticket]
        return Reply(204)

    def getShelf(self, name):
        return Reply(200, find(shelves, name))

    def putShelf(self, name, body):
        is_new = name not in shelves
        if is_new or "never-replaces" not in FAULTS:
            shelves[name] = body
        return Reply(201 if is_new else 200)

    def removeShelf(self, name):
        return Reply(204 if shelves.pop(name, None) else 404, "not found")

    def listRooms(self):
        return Reply(200, list(rooms.values()))

    def getRoom(self, roomId):
        return Reply(200, find(rooms, roomId))

    def closeRoom(self, roomId):
        return find(rooms, roomId) and rooms.pop(roomId) and Reply(204)


def typed(text, schema):
    if schema.get("type") == "array":
        return text.split(",")
    is_number = schema.get("type") == "integer" and re.fullmatch(r"-?\d+", text)
    return int(text) if is_number else text


class Handler(BaseHTTPRequestHandler):
    def overlooks(self, keyword):
        return f"overlook:{self.name}:{keyword}" in FAULTS

    def check(self, value, schema):
        whole = {**schema, "components": SPEC["components"]}
        validator = jsonschema.Draft202012Validator(whole, format_checker=FORMATS)
        for error in validator.iter_errors(value):
            if not self.overlooks(error.validator):
                raise Reply(400, f"breaks {error.validator}")
        return value

    def authenticate(self, requirements):
        given = {
            "apiKey": self.headers["X-Api-Key"] == "key-1234",
            "branch": self.sources["cookie"].get("branch") == "north",
            "queryKey": self.sources["query"].get("key") == "key/5678",
            "basic": self.headers["Authorization"] == BASIC,
        }
        for requirement in requirements:
            if all(given[name] or self.overlooks(name) for name in requirement):
                return
        raise Reply(401, "who are you?")

    def read_parameter(self, parameter):
        name, schema, source = parameter["name"], parameter["schema"], self.sources[parameter["in"]]
        if parameter.get("style") == "deepObject":
            members = schema["properties"].items()
            given = [(key, source.get(f"{name}[{key}]"), rules) for key, rules in members]
            return self.check({key: typed(t, rules) for key, t, rules in given if t}, schema)
        if source.get(name) is not None:
            return self.check(typed(source[name], schema), schema)
        if parameter.get("required"):
            raise Reply(400, f"{name} is missing")

    def read_body(self, contents, raw):
        media_type = self.headers["Content-Type"]
        if media_type not in contents:
            raise Reply(415 if raw else 400, "not a body that I know")
        if "json" not in media_type:
            form = dict(parse_qsl(raw))
            form.update({key: typed(form[key], {"type": "integer"}) for key in {"stars"} & {*form}})
            return form if self.overlooks("form") else self.check(form, **contents[media_type])
        try:
            return self.check(json.loads(raw), contents[media_type]["schema"])
        except ValueError:
            raise Reply(500 if self.overlooks("syntax") else 400, "not JSON") from None

    def route(self, path):
        for template, item in SPEC["paths"].items():
            if match := re.fullmatch(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", template), path):
                return item, {name: unquote(text) for name, text in match.groupdict().items()}
        raise Reply(404, "no such path")

    def answer(self, raw):
        url = urlsplit(self.path)
        item, path_values = self.route(url.path)
        operation = item[self.command.lower()]
        self.name = operation["operationId"]
        cookies = {key: c.value for key, c in SimpleCookie(self.headers["Cookie"]).items()}
        query = dict(parse_qsl(url.query))
        self.sources = dict(path=path_values, query=query, header=self.headers, cookie=cookies)
        self.authenticate(operation.get("security", SPEC["security"]))
        parameters = item.get("parameters", []) + operation.get("parameters", [])
        arguments = {p["name"]: self.read_parameter(p) for p in parameters}
        if "requestBody" in operation:
            arguments["body"] = self.read_body(operation["requestBody"]["content"], raw)
        for kind, name, text in (fault.split(":", 2) for fault in FAULTS if ":" in fault):
            if kind != "overlook" and name == self.name and re.search(text, self.path + raw):
                raise Reply(400 if kind == "refuse" else 500, "no")
        given = {name: value for name, value in arguments.items() if value is not None}
        return getattr(Library(), self.name)(**given)

    def serve(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        try:
            reply = self.answer(raw)
        except Reply as refusal:
            reply = refusal
        with open(os.environ["REQUEST_LOG"], "a") as log:
            entry = {"line": f"{self.command} {self.path}", "body": raw}
            state = {"books": list(books), "rooms": list(rooms), "kept": [*loans, *shelves]}
            print(json.dumps({**entry, **state}), file=log)
        self.send_response(reply.status)
        for name, value in {"Content-Type": "application/json", **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        if reply.body is not None and reply.status != 204:
            self.wfile.write(json.dumps(reply.body).encode())

    def log_message(self, *arguments):
        pass

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = serve


HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
