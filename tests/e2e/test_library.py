"""The deep cases, on a 3.1 service with business rules, links and several kinds of credentials."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from project import HERE, failures, operations
from suite_reports import statuses

SECRETS = {"X_API_KEY": "key-1234", "COOKIE": "branch=north", "QUERYKEY": "key%2F5678"}
CREDENTIALS = [
    *("-H", "X-Api-Key: key-1234", "-H", "Cookie: branch=north"),
    *("--auth", "basic=clerk:open sesame", "--auth", "queryKey=key/5678"),
]


@pytest.fixture
def library(empty):
    for name in ("library.yaml", "library_service.py"):
        shutil.copy(HERE / name, empty.root)
    return empty


def start(*faults):
    return f"{sys.executable} library_service.py $PORT " + " ".join(f"'{f}'" for f in faults)


def run(library, code, *arguments, faults=()):
    return library.test(code, *CREDENTIALS, *arguments, start=start(*faults), spec="library.yaml")


def run_at(library, url, code, *arguments):
    command = ["test", "library.yaml", "--url", url, "--format=json", *CREDENTIALS, *arguments]
    return json.loads(library.run(code, *command))


def test_business_rules_are_skipped_and_all_else_passes(library):
    record = run(library, 0)
    found = statuses(record)
    for case in ["GET /books :: with search", "POST /checkout :: with body.voucher"]:
        assert found[case] == "skipped"
    assert found["POST /members :: body.guardian of wrong type"] == "skipped"
    assert found["POST /members :: example a child"] == "passed"
    assert found["GET /loan :: link read of POST /checkout"] == "passed"
    assert record["unproven"] == ["DELETE /rooms/{roomId}"]
    assert "key/5678" not in json.dumps(record) and "key-1234" not in json.dumps(record)


def test_it_deletes_what_it_made_and_nothing_else(library):
    run(library, 0)
    last = library.requests()[-1]
    assert (last["books"], last["rooms"], last["kept"]) == (["9780000000001"], [1, 2], [])


def test_delete_any_lets_a_delete_take_what_is_there(library):
    record = run(library, 0, "--delete-any", "--only", "DELETE /rooms/* :: required inputs")
    assert record["unproven"] == [] and library.requests()[-1]["rooms"] == [2]


def test_two_runs_send_the_same_requests(library):
    first = run(library, 0)
    sent = library.requests()
    library.log.unlink()
    assert run(library, 0) == first
    assert library.requests() == sent


def test_later_runs_and_workers_change_no_result(library, serve):
    url = serve("library_service.py", ())
    first = statuses(run_at(library, url, 0))
    for workers in (8, 1, 8):
        assert statuses(run_at(library, url, 0, "--workers", workers)) == first


def test_a_case_gives_the_same_result_alone(library, serve):
    url = serve("library_service.py", ())
    whole = statuses(run_at(library, url, 0))
    for pattern in ["then", "after", "DELETE", "/checkout :: body.deposit", "GET /members"]:
        url = serve("library_service.py", ())
        assert statuses(run_at(library, url, 0, "--only", pattern)).items() <= whole.items()


@pytest.mark.parametrize(
    "fault, operation, violation",
    [
        ("overlook:addBook:minLength", "POST /books", "accepted-minLength 201 body /title"),
        ("overlook:addBook:pattern", "POST /books", "accepted-pattern 201 body /isbn"),
        ("overlook:addBook:minItems", "POST /books", "accepted-minItems 201 body /keywords"),
        ("overlook:addBook:uniqueItems", "POST /books", "accepted-uniqueItems 201 body /keywords"),
        ("overlook:addBook:additionalProperties", "POST /books", "accepted-additionalProperties"),
        ("overlook:addBook:syntax", "POST /books", "server-error 500"),
        ("overlook:editBook:exclusiveMinimum", "PATCH /books/{isbn}", "accepted-minimum 204"),
        ("overlook:listBooks:maxItems", "GET /books", "accepted-maxItems 200 query genre"),
        ("overlook:listBooks:minimum", "GET /books", "accepted-minimum 200 query pages /over"),
        ("overlook:listBooks:maximum", "GET /books", "accepted-maximum 200 header X-Page-Size"),
        ("overlook:listBooks:enum", "GET /books", "accepted-enum 200 cookie view"),
        ("overlook:addMember:format", "POST /members", "accepted-format 201 body /email"),
        ("overlook:addReview:form", "POST /books/{isbn}/reviews", "accepted-maximum 201"),
        ("overlook:lend:oneOf", "POST /checkout", "accepted-multipleOf 201 body /deposit/euros"),
        ("overlook:putShelf:maxLength", "PUT /shelves/{name}", "accepted-maxLength 201 path name"),
        ("overlook:getLoan:branch", "GET /loan", "accepted-missing-credentials 200 apiKey"),
        ("overlook:listRooms:queryKey", "GET /rooms", "accepted-wrong-credentials 200 queryKey"),
        ("refuse:addBook:poetry", "POST /books", "refused 400 body.genre"),
        ("refuse:addBook:null", "POST /books", "refused 400 body.note"),
        ("refuse:addBook:é{30}", "POST /books", "refused 400 body.title"),
        ("refuse:addBook:(sample.*){5}", "POST /books", "refused 400 body.keywords"),
        ("refuse:addReview:stars.{1,2}1", "POST /books/{isbn}/reviews", "refused 400 body.stars"),
        ("refuse:addReview:stars=", "POST /books/{isbn}/reviews", "refused 400 application/x-"),
        ("refuse:lend:card", "POST /checkout", "refused 400 body.deposit(kind=card)"),
        ("refuse:lend:cash", "POST /checkout", "refused 400 body.deposit(kind=cash)"),
        ("refuse:putShelf:^(?!.*open)", "PUT /shelves/{name}", "refused 400 body.open"),
        ("crash:editBook:🙂", "PATCH /books/{isbn}", "server-error 500"),
        ("no-guardian-rule", "POST /members", "example-status 201"),
        ("drops-a-property", "POST /books", "not-stored 201 /pages"),
        ("wrong-location", "POST /members", "not-created 201"),
        ("cannot-find", "GET /books/{isbn}", "refused 404"),
        ("finds-anyone", "GET /members/{id}", "accepted-unknown-id 200 id"),
        ("ignores-a-property", "PATCH /books/{isbn}", "not-updated 204 /note"),
        ("loses-the-rest", "PATCH /books/{isbn}", "not-kept 204 /pages"),
        ("cannot-edit", "PATCH /books/{isbn}", "refused 404"),
        ("never-replaces", "PUT /shelves/{name}", "not-updated 200 /floor"),
        ("forgets-reviews", "POST /books/{isbn}/reviews", "not-listed 201"),
        ("keeps-loans", "DELETE /loan", "not-deleted 204"),
    ],
)
def test_a_fault_is_named_and_blamed_on_its_operation_alone(library, fault, operation, violation):
    failed = failures(run(library, 1, faults=[fault]))
    assert operations(failed) == [operation]
    assert any(v["id"].startswith(violation) for result in failed for v in result["violations"])


@pytest.mark.parametrize(
    "fault, case, shown",
    [
        ("ignores-a-property", "PATCH * :: update with all inputs then read", "pages"),
        ("keeps-loans", "DELETE /loan :: delete then gone", "memberId"),
    ],
)
def test_the_commands_of_a_stateful_failure_repeat_it(library, serve, fault, case, shown):
    url = serve("library_service.py", [fault])
    [result] = run_at(library, url, 1, "--only", case)["results"]
    env = {"PATH": os.environ["PATH"], "URL": serve("library_service.py", [fault]), **SECRETS}
    output = subprocess.check_output(["sh", "-ec", result["curl"]], env=env, text=True)
    last_answer = json.loads(output)
    assert shown in last_answer and "note" not in last_answer


def test_a_case_that_base_accepts_and_head_refuses_is_new(library):
    credentials = {"basic": "clerk:open sesame", "queryKey": "key/5678"}
    library.configure(spec="library.yaml", start=start(), credentials=credentials)
    library.branch()
    refusing = start("refuse:addReview:text")
    library.configure(spec="library.yaml", start=refusing, credentials=credentials)
    verdict = library.gate("blocked")
    assert "POST /books/{isbn}/reviews :: with body.text" in [new["id"] for new in verdict["new"]]
    assert operations(verdict["new"]) == ["POST /books/{isbn}/reviews"]
