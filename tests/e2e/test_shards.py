"""One run, made by several jobs."""

import json
import sys

import pytest
from project import HERE, WRONG, operation, spec
from suite_reports import backlog, compare, junit, record, statuses
from test_library import CREDENTIALS

SHARDS = [f"{index}.json" for index in range(1, 5)]


def run_shard(project, index, *arguments):
    process = project.spawn("test", *arguments, f"--shard={index}/4", f"--record={index}.json")
    assert "INCONCLUSIVE" not in process.communicate()[0] and process.returncode in (0, 1)
    return json.loads((project.root / f"{index}.json").read_text())


@pytest.fixture
def sharded(project):
    paths = {f"/p{number}": {"get": operation()} for number in range(12)}
    project.write("openapi.json", spec(paths=paths))
    project.answer({**{f"GET {path}": [{}] for path in paths}, "GET /p3": WRONG})
    project.branch()
    for index in range(1, 5):
        assert run_shard(project, index)["results"]
    return project


def test_four_merged_shards_are_one_run(sharded):
    assert backlog(sharded)["runs"] == []
    merged = record(sharded, *SHARDS, "--out", "merged.json")
    assert merged == sharded.test(1, "--record", "whole.json")
    assert compare(sharded, 0, "whole.json", "[1-4].json")["pre_existing"]


def test_shards_of_an_api_with_state_are_one_run(empty):
    start = f"{sys.executable} '{HERE}/library_service.py' $PORT"
    arguments = (HERE / "library.yaml", "--start", start, *CREDENTIALS)
    shares = [statuses(run_shard(empty, index, *arguments)) for index in range(1, 5)]
    whole = statuses(json.loads(empty.run(0, "test", *arguments, "--format=json")))
    assert statuses(record(empty, *SHARDS)) == whole
    assert sum(map(len, shares)) == len(whole) > max(map(len, shares))


def test_shards_that_make_no_run_are_inconclusive(sharded):
    def refuse(message, *files):
        sharded.run(2, "record", *files)
        assert message in sharded.errors

    refuse("missing 1 shard: 3/4", "1.json", "2.json", "4.json")
    refuse("shard 2/4 of openapi.json is repeated", *SHARDS, "2.json")
    assert "missing 3 shards" in compare(sharded, 2, "1.json", "1.json")["inconclusive"][0]
    sharded.edit("4.json", '"count": 4', '"count": 5')
    refuse("split in another way", *SHARDS)
    sharded.commit()
    run_shard(sharded, 4)
    refuse("is of another commit", *SHARDS)
    sharded.edit("openapi.json", "integer", "number")
    run_shard(sharded, 4)
    refuse("made with another spec", *SHARDS)


def test_other_runners_shards_can_be_labelled(empty):
    for index, tests in enumerate([{"a": "passed"}, {}, {"b": "failed"}], start=1):
        empty.write("report.xml", junit(tests))
        record(empty, "report.xml", f"--shard={index}/3", f"--out={index}.json")
    assert statuses(record(empty, *SHARDS[:3])) == {"a": "passed", "b": "failed"}
    empty.run(2, "record", "1.json", "3.json")


@pytest.mark.parametrize("text", ["0/4", "5/4", "2", "a/b", "1/2/3"])
def test_a_shard_is_i_of_n(project, text):
    project.run(2, "test", "--shard", text)
    assert "--shard takes I/N" in project.errors
