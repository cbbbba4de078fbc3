"""An API whose paths are calls, such as POST /CreatePet, has resources like any other."""

import pytest
from project import failures
from stocked_service import RECORD, TEXT, Stock, many, thing
from test_false_alarms import result_of
from test_own_data import run

NAMED = thing("name", name=TEXT)
STYLES = {
    "verb first": ["/CreatePet", "/GetPetInfo", "/UpdatePet", "/DeletePet", "/ListPets"],
    "verb last": ["/pets.create", "/pets.info", "/pets.update", "/pets.delete", "/pets.list"],
    "own segment": ["/pet/new", "/pet/get", "/pet/update", "/pet/remove", "/pet/list"],
}


def by_query(stock, operation, handler, takes=None, key="id", is_required=True):
    stock.route(operation, lambda query, **rest: handler(query.get(key), **rest), takes,
                query=[key])
    method, path = operation.split()
    stock.paths[path][method.lower()]["parameters"][0]["required"] = is_required


def pets(style="verb first", key="id", reads_need_id=True, **handlers):
    stock = Stock()
    table = stock.table("pets")
    create, read, update, delete, index = STYLES[style]
    stock.route(f"POST {create}", table.create, NAMED)
    stock.route(f"GET {index}", lambda **_: (200, [*table.values()]), gives=many(RECORD))
    by_query(stock, f"GET {read}", lambda id, **_: table.show(id or "1"), None, key, reads_need_id)
    by_query(stock, f"POST {update}", table.change, thing("note", note=TEXT), key)
    by_query(stock, f"POST {delete}", handlers.get("delete", table.remove), None, key)
    return stock


@pytest.mark.parametrize("key", ["id", "pet_id"])
@pytest.mark.parametrize("style", STYLES)
def test_each_call_is_proven_on_records_that_are_deleted_again(empty, style, key):
    stock = pets(style, key)
    before = stock.data()
    assert run(empty, stock)["unproven"] == []
    assert stock.data() == before


@pytest.mark.parametrize("reads_need_id", [True, False])
def test_a_delete_is_checked_by_a_read_of_the_same_record(empty, reads_need_id):
    story = "POST /DeletePet :: delete then gone"
    sound = run(empty, pets(reads_need_id=reads_need_id))
    assert result_of(sound, story)["status"] == "passed"
    idle = run(empty, pets(reads_need_id=reads_need_id, delete=lambda id, **_: (200, {})))
    assert story in [result["id"] for result in failures(idle)]


def test_an_id_may_travel_in_the_body(empty):
    stock = Stock()
    table = stock.table("pets")
    before = stock.data()["pets"]
    takes = thing("id", id={"type": "integer", "minimum": 100})
    table.numbers = iter(range(500, 5000))
    stock.route("POST /CreatePet", table.create, NAMED)
    stock.route("POST /GetPet", lambda body, **_: table.show(str(body.get("id"))), takes)
    stock.route("POST /DeletePet", lambda body, **_: table.remove(body.get("id")), takes)
    assert run(empty, stock)["unproven"] == []
    assert before.items() <= table.items()


def test_a_call_that_only_finds_a_record_does_not_get_it_deleted(empty):
    stock = Stock()
    table = stock.table("pets")
    before = stock.data()
    stock.route("POST /AddPet", lambda **_: table.show("1"), NAMED)
    by_query(stock, "GET /GetPet", table.show)
    by_query(stock, "POST /DeletePet", table.remove)
    assert run(empty, stock)["unproven"] == ["POST /DeletePet"]
    assert stock.data() == before


def test_a_delete_whose_id_is_optional_is_not_sent_without_it(empty):
    stock = pets()
    table = stock.table("pets")
    before = stock.data()["pets"]
    stock.handlers = [entry for entry in stock.handlers if entry[0] != "POST /DeletePet"]
    by_query(stock, "POST /DeletePet",
             lambda id, **_: table.remove(id) if id else (200, table.clear()), is_required=False)
    run(empty, stock)
    assert before.items() <= table.items()


@pytest.mark.parametrize("id_name, is_found", [("accessKeyId", True), ("ref", False)])
def test_the_id_may_have_a_longer_name_and_a_secret_is_not_tried_for_it(empty, id_name, is_found):
    stock = Stock()
    keys = stock.tables["keys"] = {}

    def create(body, **_):
        id = str(len(stock.requests) + 100)
        keys[id] = body | {id_name: id}
        return 200, keys[id] | {"secretKey": "987654"}

    stock.route("POST /CreateKey", create, NAMED, thing(name=TEXT))
    by_query(stock, "GET /GetKey", lambda id, **_: (200, keys[id]) if id in keys else (404, None))
    by_query(stock, "POST /DeleteKey", lambda id, **_: (200 if keys.pop(id, 0) else 404, {}))
    assert (run(empty, stock)["unproven"] == []) == is_found
    assert not [request for request in stock.requests if "987654" in request]
