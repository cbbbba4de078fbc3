"""Records and a history that an earlier release wrote. It merged tests of one name."""

import contextlib
import re
import sqlite3

from project import HERE, ROOT
from suite_reports import backlog, compare, ids, junit, record

RED = '<failure message="expected 3, got 2"/>'
TESTS = [("rounds", RED), ("rounds", "passed"), ("adds", "passed")]


def test_a_released_record_is_compared_with_todays_reports(empty):
    base = HERE / "released/suite-edition-1.json"
    empty.write("report.xml", junit(TESTS))
    assert ids(compare(empty, 0, base, "report.xml")["pre_existing"]) == ["rounds"]
    empty.write("report.xml", junit([*TESTS[:2], ("adds", RED)]))
    assert ids(compare(empty, 1, base, "report.xml")["new"]) == ["adds"]


def test_a_failure_in_a_released_history_goes_on_standing(empty):
    (empty.root / ".specgate").mkdir()
    with contextlib.closing(sqlite3.connect(empty.root / ".specgate/history.db")) as database:
        database.executescript((HERE / "released/history-1.sql").read_text())
    empty.write("report.xml", junit(TESTS))
    record(empty, "report.xml")
    assert [(found["id"], found["runs"]) for found in backlog(empty)["failures"]] == [("rounds", 2)]


def test_a_released_record_of_contract_tests_is_compared_with_todays(empty):
    empty.run(0, "test", "--config", ROOT / "examples/orders/specgate.yaml", "--record", "now.json")
    base = HERE / "released/orders-edition-2.json"
    report = empty.run(0, "compare", base, "now.json")
    assert re.match(r"PASS  nothing blocks; \d+ checks ran\n", report)
