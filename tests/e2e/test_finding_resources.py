"""With no hints, the tests find the keys, parents and bodies that a loosely described API wants."""

import itertools
import re
import subprocess

import pytest
from project import failures
from stocked_service import NUMBER, RECORD, TEXT, Stock, as_json, many, thing
from test_false_alarms import result_of, violations
from test_own_data import run

NAMED = thing("name", name=TEXT)
KEPT = {"1": {"id": 1, "name": "1"}, "500": {"id": 2, "name": "500"}}


def by_name(stock, collection="clubs", key="club", is_valid=str.isalnum, takes=NAMED):
    """Records that are addressed by name, and have row ids that are other records' names."""
    table = stock.tables[collection] = dict(KEPT)
    numbers = itertools.count(500)

    def create(body, **_):
        name = body.get("name")
        if not isinstance(name, str) or not is_valid(name) or name in table:
            return 400, {"error": "no"}
        table[name] = body | {"id": next(numbers)}
        return 201, table[name]

    def show(**keys):
        return (200, table[keys[key]]) if keys[key] in table else (404, None)

    def remove(**keys):
        return (200, {}) if table.pop(keys[key], None) else (404, None)

    stock.route(f"POST /{collection}", create, takes)
    stock.route(f"GET /{collection}/{{{key}}}", show, key=TEXT)
    stock.route(f"DELETE /{collection}/{{{key}}}", remove, key=TEXT)
    return table


def test_a_name_is_tried_where_the_row_id_finds_nothing_or_another_record(empty):
    stock = Stock()
    clubs = by_name(stock)
    stock.route("GET /clubs/{club}/events",
                lambda club, **_: (200, []) if club in clubs else (404, None), gives=many(TEXT),
                key=TEXT)
    assert run(empty, stock)["unproven"] == []
    assert clubs == KEPT


def albums(owner):
    stock = Stock()
    table = stock.tables["albums"] = {("me", "old"): {"name": "old"}}

    def create(body, **_):
        name = body.get("name")
        if not isinstance(name, str) or not name or ("me", name) in table:
            return 422, None
        table["me", body["name"]] = {"name": body["name"], "owner": owner}
        return 201, table["me", body["name"]]

    def show(owner, album, **_):
        return (200, table[owner, album]) if (owner, album) in table else (404, None)

    def remove(owner, album, **_):
        return (200, {}) if table.pop((owner, album), None) else (404, None)

    stock.route("POST /me/albums", create, NAMED)
    stock.route("GET /albums/{owner}/{album}", show, key=TEXT)
    stock.route("DELETE /albums/{owner}/{album}", remove, key=TEXT)
    stock.route("GET /albums/{owner}/{album}/cover", show, key=TEXT)
    return stock


@pytest.mark.parametrize("owner", ["me", {"id": 7, "login": "me"}])
def test_a_key_of_two_segments_comes_from_a_creator_at_another_path(empty, owner):
    stock = albums(owner)
    before = stock.data()
    assert run(empty, stock)["unproven"] == []
    assert stock.data() == before


def test_the_commands_of_a_check_find_both_parts_of_the_key_again(empty):
    stock = albums({"id": 7, "login": "me"})
    record = run(empty, stock, "--only", "cover :: required inputs")
    with stock.serving() as url:
        shown = subprocess.check_output(["bash", "-c", record["results"][0]["curl"]], text=True,
                                        env=empty.env | {"URL": url})
    assert '"login": "me"' in shown


def test_an_operation_that_links_two_resources_gets_two_of_its_own(empty):
    stock = Stock()
    teams, users = stock.items("teams", "POST GET DELETE"), by_name(stock, "users", "user")
    links = []

    def link(id, user, **_):
        if id not in teams or user not in users:
            return 404, None
        links.append((id, user))
        return 200, {}

    stock.route("PUT /teams/{id}/members/{user}", link, key=TEXT)
    before = stock.data()
    assert run(empty, stock, "--only", "PUT")["unproven"] == []
    assert not [pair for pair in links if pair[0] in before["teams"] or pair[1] in KEPT]
    assert stock.data() == before


@pytest.mark.parametrize("path", ["/tickets/{id}/assignee/{user}", "/default-owner/{user}"])
def test_a_link_to_their_own_resource_replaces_no_link_that_was_there(empty, path):
    stock = Stock()
    tickets, users = stock.items("tickets", "GET LIST"), by_name(stock, "users", "user")

    def assign(user, id="1", **_):
        return tickets.change(id, {"note": user}) if user in users else (404, None)

    stock.route(f"PUT {path}", assign, key=TEXT)
    stock.route(f"DELETE {path}", assign, key=TEXT)
    before = stock.data()
    assert f"PUT {path}" in run(empty, stock)["unproven"]
    assert stock.data() == before


def picky(refusal):
    """Its spec requires nothing, but it wants a `kind` that only a description gives."""
    stock = Stock()
    table = stock.items("boxes", "GET DELETE")
    kind = TEXT | {"description": "Either 'crate' or 'tin'."}
    stock.route("POST /boxes",
                lambda body, **_: table.create(body) if body.get("kind") == "tin" else refusal,
                thing(name=TEXT, kind=kind, note=TEXT))
    return stock


def test_a_refused_body_is_mended_as_the_refusal_and_the_description_hint(empty):
    records = [run(empty, picky((422, {"error": "kind is not allowed"}))) for _ in range(2)]
    assert records[0]["unproven"] == []
    assert result_of(records[0], "POST /boxes :: required inputs")["status"] == "skipped"
    assert records[0]["results"] == records[1]["results"]


def test_a_refusal_may_give_the_path_of_a_member_whose_holder_is_missing(empty):
    stock = Stock()
    table = stock.items("boxes", "GET DELETE")
    refusal = {"message": "label.title and lid.size are required", "details": {"kind": "Box"}}

    def create(body, **_):
        shape = {name: isinstance(part, dict) and list(part) for name, part in body.items()}
        is_fine = shape == {"label": ["title"], "lid": ["size"]}
        return table.create(body) if is_fine else (422, refusal)

    stock.route("POST /boxes", create, thing(
        kind=TEXT, label=thing(title=TEXT, font=TEXT), lid=thing(size=NUMBER, hinge=TEXT)))
    assert run(empty, stock)["unproven"] == []


def test_a_media_type_that_cannot_carry_the_mended_body_is_not_blamed(empty):
    stock = picky((422, {"error": "kind is not allowed"}))
    content = stock.paths["/boxes"]["post"]["requestBody"]["content"]
    content["text/plain"] = content["application/json"]
    record = run(empty, stock, "--only", "POST")
    assert "inconclusive" not in record["sources"][0]
    assert result_of(record, "POST /boxes :: body as text/plain")["status"] == "skipped"


def test_a_server_error_is_a_failure_and_starts_no_search(empty):
    stock = picky((500, {"error": "kind is not allowed"}))
    record = run(empty, stock, "--only", "POST /boxes :: required inputs")
    assert violations(record) == ["server-error 500"]
    assert stock.requests == ["POST /boxes"]


def test_values_can_give_a_unique_value_of_a_shape(empty):
    stock = Stock()
    names = []

    def is_valid(name):
        names.append(name)
        return re.fullmatch(r"\w+\.test\.", name)

    zones = by_name(stock, "zones", "zone", is_valid)
    assert "GET /zones/{zone}" in run(empty, stock)["unproven"]
    assert run(empty, stock, values={"body.name": "{unique}.test."})["unproven"] == []
    assert len({name for name in names if name.endswith(".test.")}) > 3
    assert zones == KEPT


def test_only_an_operation_that_needs_it_gets_a_parent_with_something_in_it(empty):
    stock = Stock()
    shelves = by_name(stock, "shelves", "shelf", takes=thing("name", name=TEXT,
                                                             auto_init={"type": "boolean"}))
    met = {"dust": [], "sort": []}

    def act(shelf, verb, **_):
        if shelf not in shelves:
            return 404, None
        met[verb].append(shelves[shelf].get("auto_init", False))
        return (200, {}) if met[verb][-1] or verb == "dust" else (409, None)

    for verb in met:
        stock.route(f"POST /shelves/{{shelf}}/{verb}",
                    lambda verb=verb, **keys: act(verb=verb, **keys), key=TEXT)
    assert run(empty, stock, "--only", "POST /shelves/")["unproven"] == []
    assert not any(met["dust"]) and met["sort"][:2] == [False, True]


def pets(list_notes):
    stock = Stock()
    table, notes = stock.items("pets", "POST GET DELETE"), {}

    def add_note(id, body, **_):
        if id not in table:
            return 404, None
        notes.setdefault(id, []).append(body)
        return 201, body

    stock.route("POST /pets/{id}/notes", add_note, thing("note", note=TEXT))
    stock.route("GET /pets/{id}/notes", lambda id, **_: list_notes(id in table, notes.get(id)),
                gives=many(thing(note=TEXT, id=NUMBER)))
    return stock


@pytest.mark.parametrize("list_notes, expected", [
    (lambda is_there, notes: (200, notes or []) if is_there else (404, None), []),
    (lambda is_there, notes: (200, notes or []) if is_there else (200, []), []),
    (lambda is_there, notes: (200, [{"note": "the same for all"}]), []),
    (lambda is_there, notes: (200, notes) if notes else (404, None), ["not-deleted 200"]),
    (lambda is_there, notes: (200, notes or []), ["not-deleted 200"]),
])
def test_what_lies_below_a_deleted_resource_must_be_gone_too(empty, list_notes, expected):
    record = run(empty, pets(list_notes), "--only", "DELETE /pets/{id} :: delete then /notes gone")
    assert violations(record) == expected
    assert record["results"][0]["status"] == ("failed" if expected else "passed")


@pytest.mark.parametrize("malformed, is_spared", [(404, True), (400, False)])
def test_an_operation_that_never_reads_its_inputs_is_spared_most_cases(empty, malformed, is_spared):
    stock = Stock()
    fields = {f"field{number}": NUMBER for number in range(20)}
    stock.route("POST /search", lambda body, **_: (404 if body else malformed, None),
                thing("field0", **fields))
    record = run(empty, stock)
    refusals = [result for result in record["results"] if "of wrong type" in result["id"]]
    assert not failures(record) and len(refusals) >= 20
    assert ("not sent" in refusals[-1]["note"]) == is_spared
    assert (len(stock.requests) < len(record["results"])) == is_spared


@pytest.mark.parametrize("has_batch", [False, True])
def test_a_post_to_a_name_makes_the_record(empty, has_batch):
    stock = Stock()
    teams = stock.tables["teams"] = dict(KEPT)

    def create(name, **_):
        return 201, teams.setdefault(name, {"name": name})

    def show(name, **_):
        return (200, teams[name]) if name in teams else (404, None)

    stock.route("POST /teams/{name}", create, key=TEXT)
    stock.route("GET /teams/{name}", show, key=TEXT)
    stock.route("POST /teams/{name}/archive", show, key=TEXT)
    stock.route("DELETE /teams/{name}", lambda name, **_: (200, {}) if teams.pop(name, None)
                else (404, None), key=TEXT)
    if has_batch:
        stock.route("POST /teams", lambda **_: (200, []), thing(names=many(TEXT)), many(RECORD))
        stock.paths["/teams/{name}"]["post"]["responses"]["201"] = as_json(RECORD)
    assert run(empty, stock)["unproven"] == []
    assert teams == KEPT


def test_a_second_path_looks_up_the_same_record_by_another_key(empty):
    stock = Stock()
    table = stock.items("flows", "GET DELETE")
    before = stock.data()

    def create(body, **_):
        flow = table.add(body)
        flow["uid"] = f"u{flow['id']}"
        return 201, flow

    def find(body, query, **keys):
        found = [flow for flow in table.values() if keys.items() <= flow.items()]
        return (200, found[0]) if found else (404, None)

    stock.route("POST /flows", create, NAMED)
    stock.route("GET /flows/name/{name}", find, key=TEXT)
    stock.route("POST /flows/uid/{uid}/pause", find, key=TEXT)
    assert run(empty, stock)["unproven"] == []
    assert stock.data() == before


def letters(stock):
    table = stock.table("letters")
    stock.route("GET /letter/{id}", table.show)
    stock.route("DELETE /letter/{id}", table.remove)
    return table


def test_a_read_takes_its_key_from_a_list_under_the_plural(empty):
    stock = Stock()
    table = letters(stock)
    table["77"] = table.pop("1") | {"id": 77}
    stock.route("GET /letters", lambda **_: (200, [table["77"]]), gives=many(RECORD))
    before = stock.data()
    assert run(empty, stock)["unproven"] == ["DELETE /letter/{id}"]
    assert stock.data() == before


@pytest.mark.parametrize("makes_one", [True, False])
def test_a_key_in_the_answer_to_an_action_is_read_but_never_deleted(empty, makes_one):
    stock = Stock()
    table = letters(stock)
    table["77"] = table.pop("1") | {"id": 77}

    def send(body, **_):
        return 200, {"id": table.add(body)["id"] if makes_one else 77}

    stock.route("POST /send", send, NAMED, gives=thing(id=NUMBER))
    stock.route("GET /view/{id}.txt", table.show)
    before = stock.data()["letters"]
    assert run(empty, stock)["unproven"] == ["DELETE /letter/{id}"]
    assert before.items() <= table.items()


def test_a_key_within_the_metadata_shows_the_record_to_be_the_tests_own(empty):
    stock = Stock()
    table = stock.tables["jobs"] = {"old": {"metadata": {"name": "old", "uid": "u0"}}}
    numbers = itertools.count(1)
    job = thing("metadata", metadata=thing("name", name=TEXT))

    def name_in(body):
        metadata = body.get("metadata")
        return metadata.get("name") if isinstance(metadata, dict) else None

    def create(body, **_):
        name = name_in(body)
        if not isinstance(name, str) or not name.isalnum() or name in table:
            return 422, None
        table[name] = {"metadata": {"name": name, "uid": f"u{next(numbers)}"}}
        return 201, table[name]

    def show(name, **_):
        return (200, table[name]) if name in table else (404, None)

    def replace(name, body, **_):
        return show(name) if name_in(body) == name else (400, None)

    stock.route("POST /jobs", create, job, gives=job)
    stock.route("GET /jobs/{name}", show, gives=job, key=TEXT)
    stock.route("PUT /jobs/{name}", replace, job, gives=job, key=TEXT)
    stock.route("DELETE /jobs/{name}",
                lambda name, **_: (200, {}) if table.pop(name, None) else (404, None), key=TEXT)
    before = stock.data()
    assert run(empty, stock)["unproven"] == []
    assert stock.data() == before


def test_a_nested_key_comes_from_the_list_of_such_things_but_only_for_a_read(empty):
    stock = Stock()
    shops, regions = stock.items("shops", "POST GET DELETE"), stock.items("regions", "GET LIST")
    regions.clear()
    regions["77"] = {"id": 77, "name": "north"}

    def show(id, regionId, **_):
        return (200, {}) if id in shops and regionId in regions else (404, None)

    stock.route("GET /shops/{id}/stock/{regionId}", show)
    stock.route("DELETE /shops/{id}/stock/{regionId}", show)
    assert run(empty, stock)["unproven"] == ["DELETE /shops/{id}/stock/{regionId}"]
    assert not [line for line in stock.requests if re.fullmatch("DELETE .*/stock/77", line)]


def test_a_key_of_the_same_name_leads_to_what_was_made_below_a_parent(empty):
    stock = Stock()
    stock.items("shelves", "POST GET DELETE")
    books = stock.table("books")
    before = stock.data()

    def list_tags(bookId, **_):
        return (200, []) if bookId in books and bookId not in before["books"] else (404, None)

    stock.route("POST /shelves/{id}/books", books.create, NAMED)
    stock.route("GET /shelves/{id}/books/{bookId}", lambda bookId, **_: books.show(bookId))
    stock.route("DELETE /shelves/{id}/books/{bookId}", lambda bookId, **_: books.remove(bookId))
    stock.route("GET /books/{bookId}/tags", list_tags, gives=many(TEXT))
    assert run(empty, stock)["unproven"] == []
    assert stock.data() == before


def test_a_random_name_may_be_taken_too(empty):
    stock = Stock()
    table, is_free = stock.table("pets"), itertools.cycle([False] * 4 + [True])

    def create(body, **_):
        is_new = not table.named(body["name"]) and next(is_free)
        return table.create(body) if is_new else (409, "it already exists")

    stock.route("POST /pets", create, NAMED)
    record = run(empty, stock, "--only", "required inputs", may_change=["POST /pets"])
    assert result_of(record, "POST /pets :: required inputs")["status"] == "passed"


def test_a_text_that_is_refused_as_no_json_gets_some(empty):
    stock = Stock()
    table = stock.items("boxes", "GET DELETE")
    refusal = 400, {"message": {"layout": ["JSON not valid"]}}
    stock.route("POST /boxes",
                lambda body, **_: table.create(body) if body.get("layout") == "{}" else refusal,
                thing("layout", layout=TEXT))
    assert run(empty, stock)["unproven"] == []


@pytest.mark.parametrize("key", ["id_or_slug", "boxIdOrName"])
def test_a_key_with_two_forms_takes_the_id(empty, key):
    stock = Stock()
    table = stock.table("boxes")
    before = stock.data()
    stock.route("POST /boxes", lambda **_: (201, {"id": table.add({})["id"]}), thing())
    stock.route(f"DELETE /boxes/{{{key}}}", lambda **keys: table.remove(keys[key]), key=TEXT)
    assert run(empty, stock)["unproven"] == []
    assert stock.data() == before
