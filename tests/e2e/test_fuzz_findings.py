"""Inputs on which the targets of tests/fuzz/ once failed."""

from project import operation, spec
from running_mock import mock


def test_a_path_whose_reference_leads_nowhere_keeps_its_own_operations(empty):
    empty.write("api.json", spec(paths={"/a": {"$ref": "gone.json", "get": operation()}}))
    assert "needs the file gone.json" in empty.run(1, "check", "api.json")
    with mock(empty, "api.json") as server:
        assert server.call("GET", "/a").status == 200
