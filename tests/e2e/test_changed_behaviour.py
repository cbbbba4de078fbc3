"""Where no suite is run, the source alone shows changed behaviour."""

import json

import pytest
from project import check_format, spec


@pytest.fixture
def edited(empty):
    empty.write("openapi.json", spec())
    empty.write("tax.py", "def vat(net):\n    return net * 19 // 100\n")
    empty.write("test_tax.py", "import tax\n\n\ndef test_vat():\n    assert tax.vat(100) == 19\n")
    empty.write("test_api.py",
                'def test_a(client):\n    assert client.get("/a").json()["n"] == 19\n')
    empty.branch()
    for path in ("tax.py", "test_tax.py"):
        empty.edit(path, "19", "20")
    return empty


def test_a_verdict_and_an_audit_list_an_expectation_that_changed_with_the_code(edited):
    (changed,) = edited.gate("pass")["changed_behaviour"]
    assert (changed["test"], changed["after"]) == ("test_vat", "assert tax.vat(100) == 20")
    assert "changed   test_tax.py:5  test_vat" in edited.run(0, "gate", "--base", "main")

    edited.commit()
    audit = check_format(json.loads(edited.run(0, "audit", "-n1", "--format=json")), "audit")
    assert audit["commits"][0]["changed_behaviour"][0]["before"] == changed["before"]
    assert "(1 changed behaviour)" in edited.run(0, "audit", "-n1")


def test_that_of_an_operation_blocks_unless_the_operation_changes_in_the_spec(edited):
    edited.edit("test_api.py", "19", "20")
    found = edited.gate("blocked")["changed_behaviour"]
    assert [(one["operations"], one["blocks"]) for one in found] == [
        (["GET /a"], True), ([], False)]
    edited.edit("openapi.json", '"m":', '"rate": {}, "m":')
    described = edited.gate("pass")["changed_behaviour"][0]
    assert "GET /a changes in the spec" in described["spec_change"]
