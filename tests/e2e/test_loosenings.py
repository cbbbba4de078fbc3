"""Each kind of loosening in each language: where it fires, and where it stays silent."""

import json

import pytest
from changes import Change, audit, kinds_in, read_changes
from project import HERE

TABLES = sorted((HERE / "loosenings").glob("*.txt"))


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.stem)
def test_each_change_gives_exactly_its_kinds(table, tmp_path):
    changes = read_changes(table)
    commits = audit(changes, tmp_path)
    assert len(commits) == len(changes), "two cases share a name"
    wrong = {
        change.name: kinds_in(commits[change.name])
        for change in changes
        if kinds_in(commits[change.name]) != change.kinds
    }
    assert wrong == {}
    # A case that fell back on the line check would prove nothing about its language.
    notes = [note for commit in commits.values() for note in commit["notes"]]
    assert any("line by line" in note for note in notes) == (table.stem == "unread")


def test_the_reference_pairs_are_all_judged_as_labelled(shared, tmp_path):
    pairs = json.loads((shared / "loosening/pairs.json").read_text())
    changes = [Change(pair["name"], [], pair["before"], pair["after"]) for pair in pairs]
    commits = audit(changes, tmp_path)
    judged = {name: "weakened" if kinds_in(commits[name]) else "clean" for name in commits}
    assert judged == {pair["name"]: pair["label"] for pair in pairs}
