"""`specgate compare` on records that `test` wrote, and on records from elsewhere."""

import pytest
from project import WRONG, operations
from suite_reports import compare


def record(**statuses):
    results = [
        {"id": name, "source": "unit", "operation": None, "status": status, "violations": []}
        for name, status in statuses.items()
    ]
    return {"format": 1, "results": results}


def test_a_swap_blocks_by_name(project):
    project.answer({"GET /a": WRONG})
    project.test(1, "--record", "base.json")
    project.answer({"GET /b": WRONG})
    project.test(1, "--record", "head.json")
    verdict = compare(project, 1)
    assert (operations(verdict["new"]), operations(verdict["fixed"])) == (["GET /b"], ["GET /a"])
    assert "1 pre-existing" in project.run(0, "compare", "head.json", "head.json")


def test_a_partial_head_has_vanished_checks(project):
    project.test(0, "--record", "base.json")
    project.test(0, "--record", "head.json", "--only", "GET /a")
    assert operations(compare(project, 1)["vanished"]) == ["GET /b"]


@pytest.mark.parametrize(
    "before, after, bucket, code",
    [
        ("passed", "failed", "new", 1),
        ("skipped", "failed", "new", 1),
        ("failed", "failed", "pre_existing", 0),
        ("failed", "passed", "fixed", 0),
        ("failed", "skipped", "vanished", 1),
        ("passed", "flaky", "flaky", 1),
        ("flaky", "flaky", "flaky", 0),
    ],
)
def test_a_record_needs_only_the_core_fields(empty, before, after, bucket, code):
    empty.write("base.json", record(one=before, other="passed"))
    empty.write("head.json", record(one=after, other="passed"))
    assert [entry["id"] for entry in compare(empty, code)[bucket]] == ["one"]


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "head.json:1: this is not a run record"),
        ('{"format": 1,\n"results": [{"id"', "head.json:2: invalid JSON"),
        (record(), "holds no results"),
        (record(one="green"), 'head.json:8: results[0].status is "green"'),
        (record(one="skipped"), "nothing is proven"),
        ({"format": 2, "results": []}, "a later specgate"),
        ({"format": 1, "results": record(one="passed")["results"] * 2}, "twice"),
    ],
)
def test_a_record_that_is_no_evidence_is_inconclusive(empty, content, message):
    empty.write("base.json", record(one="skipped"))
    empty.write("head.json", content)
    assert compare(empty, 2)["verdict"] == "inconclusive"
    assert message in empty.errors
