"""The tests change and delete only what they made, can put back, or were told to."""

import json
import random
import signal
import threading

import pytest
from api_shapes import SHAPES, setting
from project import check_format, failures
from stocked_service import TEXT, Stock, thing

ALLOWING = 'may_change: ["PUT /users/{id}"]'
ALLOWING_BOTH = 'may_change: ["DELETE /users/{id}", "PUT /users/{id}"]'


def run(project, stock, *flags, **config):
    """Gives the record, whatever the careless service makes of the invalid requests."""
    project.write("openapi.json", stock.spec())
    with stock.serving() as url:
        project.write("specgate.yaml", {"apis": [{"spec": "openapi.json", "url": url, **config}]})
        output, project.errors = project.spawn("test", "--format=json", *flags).communicate()
    assert output, project.errors
    return check_format(json.loads(output), "run-record")


def stocked(seed):
    stock, pick = Stock(), random.Random(seed).choice
    return stock, {operation for shape in SHAPES for operation in shape(stock, pick)}


def users():
    stock = Stock()
    stock.items("users", "GET PUT DELETE")
    return stock


def settings():
    stock = Stock()
    setting(stock, lambda choices: choices[0])
    return stock


@pytest.mark.parametrize("seed", range(4))
def test_what_was_there_before_a_run_is_the_same_after_it(empty, seed):
    stock, provable = stocked(seed)
    before = stock.data()
    record = run(empty, stock)
    after = stock.data()
    for name in ["tags", "flags", "users"]:  # A new one stays, without a DELETE or proof of it.
        after[name] = {key: after[name].get(key) for key in before[name]}
    assert after == before
    assert provable & set(record["unproven"]) == set()


def test_two_runs_give_the_same_record(empty):
    assert run(empty, stocked(0)[0]) == run(empty, stocked(0)[0])


def test_the_report_gives_the_line_that_allows_an_operation(empty):
    stock = users()
    empty.write("openapi.json", stock.spec())
    with stock.serving() as url:
        output = empty.spawn("test", "openapi.json", "--url", url).communicate()[0]
    assert ALLOWING_BOTH in output.partition("unproven  DELETE /users/{id}")[2]


@pytest.mark.parametrize(
    "config, changed",
    [
        ({"may_change": ["PUT /users/{id}"]}, ["1"]),
        ({"values": {"PUT /users/{id}": {"id": 2}}}, ["2"]),
        ({"values": {"id": 2}}, []),
        ({"values": {"* /users/{id}": {"id": 2}}}, []),
    ],
)
def test_only_what_the_config_names_for_an_operation_is_changed(empty, config, changed):
    stock = users()
    before = stock.data()["users"]
    record = run(empty, stock, **config)
    assert [key for key in before if stock.data()["users"].get(key) != before[key]] == changed
    assert ("PUT /users/{id}" in record["unproven"]) == (not changed)
    assert "DELETE /users/{id}" in record["unproven"]


def test_a_read_of_what_a_held_back_creator_makes_gives_that_creators_line(empty):
    stock = Stock()
    stock.items("posts", "LIST GET")
    stock.route("POST /posts/{post}/notes", stock.table("notes").create, thing(note=TEXT))
    stock.route("GET /posts/{post}/notes/{id}", lambda **_: (404, None))
    stock.handlers.insert(0, (r"POST /posts/\d{4,}/notes", lambda **_: (404, None)))
    notes = {result["id"]: result.get("note") for result in run(empty, stock)["results"]}
    line = 'may_change: ["POST /posts/{post}/notes"]'
    assert notes["GET /posts/{post}/notes/{id} :: required inputs"].endswith(line)


def test_a_permission_for_no_operation_is_an_error(project):
    project.configure(may_change=["PUT /nothing"])
    project.run(2, "test")
    assert "specgate.yaml:" in project.errors and "matches no operation" in project.errors


def test_a_setting_that_refuses_its_own_values_is_not_written(empty):
    stock = settings()
    state = stock.tables["/settings"]

    def write(body, **_):
        return (400, None) if body.get("colour") == "teal" else (200, state.update(body) or {})

    stock.handlers.insert(0, ("PUT /settings", write))
    assert run(empty, stock)["unproven"] == ["PUT /settings"]
    assert state["colour"] == "teal"


def test_a_setting_that_cannot_be_put_back_fails_the_run_and_is_left_alone(empty):
    stock = settings()
    state = stock.tables["/settings"]

    def write_once(body, **_):
        return (200, state.update(body) or {}) if state["colour"] == "teal" else (409, None)

    stock.handlers.insert(0, ("PUT /settings", write_once))
    [failed] = failures(run(empty, stock))
    assert [violation["id"] for violation in failed["violations"]] == ["not-put-back"]
    assert "could not put it back" in empty.errors and "teal" in empty.errors


@pytest.mark.parametrize("signals", [1, 2], ids=["directly", "echoed by a launcher"])
def test_ctrl_c_puts_a_setting_back(empty, signals):
    stock, changed, interrupted = settings(), threading.Event(), threading.Event()
    state = stock.tables["/settings"]

    def write(body, **_):
        state.update(body)
        if state["colour"] != "teal":
            changed.set()
            interrupted.wait()
        return 200, {}

    stock.handlers.insert(0, ("PUT /settings", write))
    empty.write("openapi.json", stock.spec())
    with stock.serving() as url:
        process = empty.spawn("test", "openapi.json", "--url", url)
        assert changed.wait(60)
        for number in [signal.SIGINT, signal.SIGTERM][:signals]:
            process.send_signal(number)
        interrupted.set()
        process.communicate()
    assert (process.returncode, state["colour"]) == (2, "teal")


def test_a_fault_on_the_first_call_is_found_though_a_trial_meets_it(empty):
    stock = Stock()
    pets = stock.items("pets", "GET DELETE")
    calls = iter([(500, None)])
    takes = thing("name", name=TEXT | {"example": "Rex"})
    stock.route("POST /pets", lambda body, **_: next(calls, None) or pets.create(body), takes)
    [failed] = failures(run(empty, stock, "--only", "POST /pets :: required"))
    assert failed["violations"][0]["id"] == "server-error 500"


def compare(project, base, head, code):
    project.write("base.json", base)
    project.write("head.json", head)
    output = project.run(code, "compare", "base.json", "head.json", "--format=json")
    return check_format(json.loads(output), "verdict")


def test_the_verdict_gives_the_line_that_allows_an_operation(empty):
    record = run(empty, users())
    verdict = compare(empty, record, record, 0)
    assert verdict["held_back"][1]["config"] == ALLOWING
    assert ALLOWING_BOTH in empty.run(0, "compare", "base.json", "head.json")


@pytest.mark.parametrize("edition, code", [(2, 0), (None, 1)])
def test_a_write_that_base_ran_may_be_held_back_only_after_an_upgrade(empty, edition, code):
    base = run(empty, users(), delete_any=True)
    base["sources"][0]["edition"] = edition or base["sources"][0]["edition"]
    only_writes = [r for r in base["results"] if not r["operation"].startswith("GET")]
    head = run(empty, users())
    base["results"] = only_writes + [r for r in head["results"] if r["operation"].startswith("GET")]
    assert bool(compare(empty, base, head, code)["vanished"]) == bool(code)


def test_a_read_that_starts_to_show_another_record_blocks_the_writes_that_it_holds_back(empty):
    def pets():
        stock = Stock()
        stock.items("pets", "POST GET")
        stock.route("POST /pets/{id}/archive", lambda **_: (200, {}))
        return stock

    broken = pets()
    broken.handlers.insert(0, (r"GET /pets/\d{1,3}", lambda **_: broken.table("pets").show("1")))
    verdict = compare(empty, run(empty, pets()), run(empty, broken), 1)
    assert "POST /pets/{id}/archive" in {check["operation"] for check in verdict["vanished"]}
