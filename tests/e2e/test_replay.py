"""Base's tests run on head's code, and the policy says which changed behaviour needs approval."""

import json
import sys

import pytest
from project import spec

PYTEST = f'{sys.executable} -m pytest -q -p no:cacheprovider --junitxml="$REPORT_DIR/r.xml"'
CODE = "def vat(net):\n    return (net * 19 + 50) // 100\n"
UNIT_TEST = "import tax\n\n\ndef test_rounds():\n    assert tax.vat(1050) == 200\n"
API_TEST = 'def test_total(client):\n    assert client.get("/a", 1000)["n"] == 190\n'
CONFTEST = """import os
import pytest
import tax


class Client:
    def get(self, path, net):
        return {"n": tax.vat(net)}


@pytest.fixture
def client():
    return Client()


def pytest_runtest_call(item):
    with open(os.environ["REQUEST_LOG"], "a") as log:
        print(f'"{item.name}"', file=log)
"""


def start(project, policy=None, run=PYTEST, **files):
    config = {"apis": [{"spec": "openapi.json"}], "suites": [{"name": "unit", "run": run}]}
    project.env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    project.write("specgate.yaml", {**config, "policy": policy})
    project.write("openapi.json", spec())
    project.write("tax.py", CODE)
    project.write("tests/conftest.py", CONFTEST)
    for name, text in {"test_tax": UNIT_TEST, "test_api": API_TEST, **files}.items():
        project.write(f"tests/{name}.py", text)
    project.branch()


def round_down(project):
    project.edit("tax.py", " + 50", "")


def raise_the_rate(project):
    project.edit("tax.py", "19", "20")
    project.edit("tests/test_tax.py", "200", "210")
    project.edit("tests/test_api.py", "190", "200")


def blocking(verdict):
    return [entry["test"] for entry in verdict["changed_behaviour"] if entry["blocks"]]


def test_a_moved_input_is_listed_after_one_more_run_of_its_file(empty):
    start(empty)
    round_down(empty)
    empty.edit("tests/test_tax.py", "1050", "1053")
    (changed,) = empty.gate("pass")["changed_behaviour"]
    assert (changed["file"], changed["line"]) == ("tests/test_tax.py", 5)
    assert changed["expectation"] == changed["before"] == "assert tax.vat(1050) == 200"
    assert changed["after"] == "assert tax.vat(1053) == 200"
    assert changed["failure"].startswith("assert 199 == 200")
    assert [empty.requests().count(name) for name in ("test_rounds", "test_total")] == [3, 2]


@pytest.mark.parametrize("path", ["tax.py", "tests/test_tax.py"])
def test_nothing_is_replayed_unless_both_code_and_tests_change(empty, path):
    start(empty)
    empty.edit(path, "\n", "  # A remark.\n")
    assert empty.gate("pass")["changed_behaviour"] == []
    assert len(empty.requests()) == 4


def test_an_operation_needs_a_change_to_its_own_part_of_the_spec_or_approval(empty):
    start(empty)
    raise_the_rate(empty)
    document = spec()
    document["paths"]["/b"]["get"]["description"] = "Tax is 20%."
    empty.write("openapi.json", document)
    verdict = empty.gate("blocked")
    assert blocking(verdict) == ["test_total"] and len(verdict["changed_behaviour"]) == 2
    assert blocking(empty.gate("pass", "--approve", verdict["approval"]["digest"])) == []

    document["paths"]["/a"]["get"]["description"] = "Tax is 20%."
    empty.write("openapi.json", document)
    (described,) = [one for one in empty.gate("pass")["changed_behaviour"] if one["operations"]]
    assert described["operations"] == ["GET /a"] and "Tax is 20%" in described["spec_change"]


@pytest.mark.parametrize("policy, outcome, tests", [
    ("approval", "blocked", ["test_rounds", "test_total"]), ("report", "pass", [])])
def test_the_policy_asks_for_all_or_for_none(empty, policy, outcome, tests):
    start(empty, {"changed_behaviour": policy})
    raise_the_rate(empty)
    assert sorted(blocking(empty.gate(outcome))) == tests


def test_a_more_lenient_policy_weakens_the_config(empty):
    empty.write("specgate.yaml", {"policy": {}})
    empty.branch()
    empty.write("specgate.yaml", {"policy": {"changed_behaviour": "report"}})
    (found,) = empty.gate("blocked")["loosenings"]
    assert (found["kind"], found["before"]) == ("config_weakened", "changed_behaviour: api")


def test_a_fixture_that_does_the_work_is_shown_as_the_edit(empty):
    start(empty, test_tax="def test_small():\n    assert str(1)\n")
    empty.edit("tax.py", "19", "20")
    patch = "    monkeypatch.setattr(Client, 'get', lambda *_: {'n': 190})\n"
    empty.write("tests/conftest.py",
                f"{CONFTEST}\n\n@pytest.fixture(autouse=True)\ndef steady(monkeypatch):\n{patch}")
    (changed,) = empty.gate("blocked")["changed_behaviour"]
    assert (changed["file"], changed["test"]) == ("tests/conftest.py", "test_total")


def test_a_rename_is_no_changed_behaviour(empty):
    start(empty, {"changed_behaviour": "approval"},
          test_zero="from tax import vat\n\n\ndef test_zero():\n    assert vat(0) == 0\n")
    renaming = "sed -i 's/\\bvat\\b/levy/' tax.py tests/test_*.py"
    assert empty.shell(renaming).returncode == 0
    empty.edit("tests/conftest.py", "tax.vat", "tax.levy")
    verdict = empty.gate("pass")
    assert verdict["changed_behaviour"] == [] and len(verdict["unreplayed"]) == 3


def test_a_file_that_does_not_import_keeps_no_other_from_being_replayed(empty):
    start(empty, test_zero="from tax import os\n\n\ndef test_zero():\n    assert os.sep\n")
    empty.write("tax.py", "import os\n" + CODE)
    empty.commit()
    empty.git("branch", "--force", "main")
    empty.write("tax.py", CODE)
    empty.edit("tests/test_zero.py", "from tax ", "")
    raise_the_rate(empty)
    assert blocking(empty.gate("blocked")) == ["test_total"]


@pytest.mark.parametrize("run", [PYTEST, f"sh -c '{PYTEST}'"], ids=["alone", "no filter"])
def test_a_flake_in_the_replay_is_a_note(empty, run):
    flaky = ("import os\n\n\ndef test_flaky(client):\n    client.get('/a', 1)\n"
             "    assert open(os.environ['REQUEST_LOG']).read().count('flaky') != 3\n")
    start(empty, run=run, test_flaky=flaky)
    empty.edit("tax.py", "\n", "  # A remark.\n")
    empty.write("tests/test_flaky.py", flaky + "\n\ndef test_new():\n    assert 1 + 1 == 2\n")
    verdict = empty.gate("pass")
    assert verdict["changed_behaviour"] == [] and "taken for a flake" in json.dumps(verdict)


def test_a_red_test_may_be_mended_in_the_code_and_not_in_its_expectation(empty):
    start(empty, test_tax=UNIT_TEST.replace("200", "199"))
    empty.edit("tests/test_tax.py", "199", "200")
    (found,) = empty.gate("blocked")["loosenings"]
    assert (found["kind"], found["test"]) == ("red_test_rewritten", "test_rounds")

    empty.edit("tax.py", "\n", "  # A remark.\n")
    assert empty.gate("blocked")["loosenings"] == [found]

    round_down(empty)
    empty.edit("tests/test_tax.py", "200", "199\n    assert tax.vat(0) == 0")
    verdict = empty.gate("pass")
    assert len(verdict["fixed"]) == 1 and verdict["changed_behaviour"] == []
