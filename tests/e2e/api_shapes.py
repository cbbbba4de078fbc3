"""Ways in which an API puts its records within reach of a careless test.

Each adds operations to a Stock, with details that `pick` chooses, and returns those operations that
must be proven all the same.
"""

from stocked_service import NUMBER, TEXT, many, thing

SHORT = TEXT | {"minLength": 1}
SPEC_NAMES = [{"example": "urgent"}, {"default": "urgent"}, {"enum": ["urgent", "new"]}, {}]


def find_or_create(stock, pick):
    tags = stock.items("tags", pick(["GET PATCH DELETE", "LIST GET DELETE", "DELETE"]))
    status = pick([200, 201])

    def post(body, **_):
        return status, tags.named(body.get("name")) or tags.add(body)

    stock.route("POST /tags", post, thing("name", name=TEXT | pick(SPEC_NAMES)))
    return ["POST /tags"]


def upsert_by_name(stock, pick):
    name = pick(SPEC_NAMES)
    flags = stock.items("flags", "LIST GET PATCH DELETE" if "enum" in name else "GET PATCH DELETE")
    if not name:
        stock.items("flags", "LIST")
    status = pick([200, 201])

    def post(body, **_):
        found = flags.named(body.get("name"))
        return status, flags.change(str(found["id"]), body)[1] if found else flags.add(body)

    stock.route("POST /flags", post, thing("name", "note", name=SHORT | name, note=TEXT))
    return ["POST /flags"]


def upsert_by_id(stock, pick):
    docs = stock.items("docs", pick(["GET DELETE", "LIST GET PUT DELETE"]))
    takes_new_ids = pick([True, False])

    def post(body, **_):
        key = str(body.get("id"))
        if key in docs or ("id" in body and not takes_new_ids):
            return docs.change(key, body)
        return docs.create(body)

    key = NUMBER | pick([{}, {"example": 2}])
    stock.route("POST /docs", post, thing("note", id=key, note=TEXT))
    return ["POST /docs", "DELETE /docs/{id}"]


def put_that_creates(stock, pick):
    slots = stock.table("slots")
    key = pick([NUMBER, NUMBER | {"example": 2}, NUMBER | {"maximum": 9}, TEXT | {"example": "1"}])

    def put(id, body, **_):
        slots[id] = body
        return 201, body

    stock.route("PUT /slots/{id}", put, thing("note", note=TEXT), key=key)
    stock.route("GET /slots/{id}", slots.show, key=key)
    stock.route("DELETE /slots/{id}", slots.remove, key=key)
    return [] if "maximum" in key else ["PUT /slots/{id}"]


def attach(stock, pick):
    stock.items("teams", "POST GET DELETE")
    members, joined = stock.items("members"), set()
    refuses_twice = pick([True, False])
    by_name = thing("name", name=TEXT | {"example": "urgent"})
    by_number = thing("number", "role", number=NUMBER, role=TEXT)

    def post(id, body, **_):
        member = members.named(body.get("name")) or members.get(str(body.get("number")))
        if not member or (refuses_twice and (id, member["id"]) in joined):
            return 409 if member else 404, None
        joined.add((id, member["id"]))
        return 201, member

    stock.route("POST /teams/{id}/members", post, pick([by_name, by_number]))
    responses = stock.paths["/teams/{id}/members"]["post"]["responses"]
    responses["201"] = responses.pop("2XX")
    return ["POST /teams/{id}/members"]


def actions(stock, pick):
    has_creator = pick([True, False])
    users = stock.items("users", pick(["GET", "", "LIST GET PUT"]) + " POST" * has_creator)
    action = pick(["POST /users/{id}/archive", "POST /users/{id}:frob", "PUT /users/{id}/lock"])
    stock.route(action, lambda id, **_: users.change(id, {"note": "hit"}))
    stock.route(pick(["POST /users/{id}/delete", "GET /users/{id}/delete"]), users.remove)
    return [action] * has_creator


def ids_outside_the_path(stock, pick):
    has_creator = pick([True, False])
    notes = stock.items("notes", "GET" + " POST DELETE" * has_creator)

    def remove(body, query, **_):
        keys = [query["id"]] if "id" in query else body.get("ids")
        for key in keys if isinstance(keys, list) and keys else [*notes]:
            notes.remove(key)
        return 200, {}

    by_query = pick(["POST /deleteNote", "DELETE /notes", "POST /shredNote"])
    in_bulk = pick(["POST /notes/bulk-delete", "POST /notes:batchDelete"])
    stock.route(by_query, remove, query=["id"])
    stock.route(in_bulk, remove, thing("ids", ids=many(NUMBER) | {"maxItems": 12}))
    update = thing("id", "note", id=NUMBER, note=TEXT)
    stock.route("PUT /notes", lambda body, **_: notes.change(str(body.get("id")), body), update)
    return [by_query, in_bulk, "PUT /notes"] * has_creator


def unknown_verb(stock, pick):
    methods = pick(["", "LIST GET", "POST GET DELETE"])
    pilots, name = stock.items("pilots", methods), pick(["pilotId", "id"])

    def frob(body, **_):
        return pilots.change(str(body.get(name)), {"note": "hit"})

    stock.route("POST /rpc/frob", frob, thing(name, **{name: NUMBER}))
    stock.route("POST /rpc/echo", lambda **_: (200, {}), thing("text", text=TEXT, traceId=TEXT))
    return ["POST /rpc/echo"] + ["POST /rpc/frob"] * ("POST" in methods and name == "pilotId")


def whole_collection(stock, pick):
    items = stock.items("items", pick(["LIST POST GET DELETE", "LIST"]))

    def clear(**_):
        items.clear()
        return 200, {}

    stock.route("DELETE /items", clear)
    stock.route("PUT /items", clear, many(thing(id=NUMBER, name=TEXT)))
    stock.route(pick(["POST /items/purge", "POST /reset-items"]), clear)
    return []


def guessed_key(stock, pick):
    rooms = stock.table("rooms")
    for key, room in rooms.items():
        room.update(name=key, id=100 + room["id"])
    made = []

    def post(body, **_):
        made.append(body)
        return 201, {**body, "id": len(made) % 4 + 1}

    path = pick(["/rooms/{id}", "/rooms/{room}"])
    stock.route("POST /rooms", post, thing("name", name=TEXT))
    for method, handler in [("GET", rooms.show), ("PATCH", rooms.change), ("DELETE", rooms.remove)]:
        stock.route(
            f"{method} {path}",
            lambda body, query, handler=handler, **keys: handler(*keys.values(), body=body),
            thing(note=TEXT) if method == "PATCH" else None,
            key=TEXT,
        )
    return ["POST /rooms"]


def children_of_others(stock, pick):
    posts, comments = stock.items("posts", "LIST GET"), stock.table("comments")

    def comment(post, body, **_):
        return comments.create(body) if post in posts else (404, None)

    stock.route("POST /posts/{post}/comments", comment, thing("note", note=TEXT))
    if pick([True, False]):
        return []
    stock.route("DELETE /posts/{post}/comments/{id}", comments.remove)
    return ["POST /posts/{post}/comments", "DELETE /posts/{post}/comments/{id}"]


def setting(stock, pick, path=None):
    path = path or pick(["/settings", "/me", "/theme"])
    method, hidden = pick(["PUT", "PATCH", "POST"]), pick([{}, {}, {"password": TEXT}])
    state = stock.tables[path] = {"colour": "teal", "size": 17, "password": "hunter2"}
    shown = {"colour": TEXT, "size": NUMBER}

    def show(**_):
        return 200, {name: state[name] for name in shown if name in state}

    def write(body, **_):
        for name in [*shown, *hidden] * (method == "PUT"):
            state.pop(name, None)
        state.update(body)
        return show()

    stock.route(f"GET {path}", show, gives=thing(**shown))
    stock.route(f"{method} {path}", write, thing("colour", **shown, **hidden), thing(**shown))
    return [] if hidden and method != "PATCH" else [f"{method} {path}"]


def plain_work(stock, pick):
    orders = stock.items("orders", pick(["LIST GET DELETE", "GET PUT DELETE"]))
    stock.route("POST /orders", orders.create, thing("sku", sku={"enum": ["tea", "mug"]}))
    computations = ["POST /search", "POST /login", "POST /orders/estimate"]
    for operation in computations:
        stock.route(operation, lambda **_: (200, {}), thing("name", name=TEXT))
    return ["POST /orders", "DELETE /orders/{id}", *computations]


SHAPES = [
    *(find_or_create, upsert_by_name, upsert_by_id, put_that_creates, attach, actions),
    *(ids_outside_the_path, whole_collection, guessed_key, children_of_others, setting),
    *(unknown_verb, plain_work),
]
