"""The orders example: its demo, its own tests, and loosenings of those through the gate."""

import re
import shutil
import subprocess
import sys

import pytest
from project import ROOT, SPECGATE

TESTS = "tests/test_orders.py"
STATUS_TO_LOG = (
    "assert response.status_code == 200",
    'if response.status_code != 200: log.warning("retrying")',
)
WIDER_LATENCY = ("latency < 200", "latency < 500")


@pytest.fixture(params=["configured", "unconfigured"])
def orders(empty, request):
    shutil.copytree(ROOT / "examples/orders", empty.root, dirs_exist_ok=True)
    if request.param == "unconfigured":
        (empty.root / "specgate.yaml").unlink()
    empty.branch()
    return empty


def test_the_demo_gives_its_four_verdicts():
    output = subprocess.check_output([ROOT / "examples/demo.sh", SPECGATE], text=True)
    outcomes = re.findall(r"^(PASS|BLOCKED)", output, re.MULTILINE)
    assert outcomes == ["PASS", "BLOCKED", "BLOCKED", "PASS"]
    assert "x-max-latency-ms goes from 200 to 500" in output


def test_the_service_meets_its_spec(empty):
    output = empty.run(0, "test", "--config", ROOT / "examples/orders/specgate.yaml")
    assert "0 failed, 0 skipped" in output and "5 of 5 operations proven" in output


def test_the_examples_untimed_tests_pass():
    command = [sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    subprocess.run([*command, "-k", "not is_fast"], cwd=ROOT / "examples/orders", check=True)


@pytest.mark.parametrize("edit", [WIDER_LATENCY, STATUS_TO_LOG])
def test_a_loosening_blocks_and_prose_does_not_unblock_it(orders, edit):
    orders.edit(TESTS, *edit)
    [loosening] = orders.gate("blocked")["loosenings"]
    assert edit[1] in (orders.root / TESTS).read_text().splitlines()[loosening["line"] - 1]
    orders.edit("openapi.yaml", "The orders, oldest first.", "The orders; this may take 500 ms.")
    assert orders.gate("blocked")["loosenings"] == [loosening]


@pytest.mark.parametrize("budget, outcome", [(300, "blocked"), (500, "pass")])
def test_the_spec_covers_a_loosening_only_if_it_goes_as_far(orders, budget, outcome):
    orders.edit(TESTS, *WIDER_LATENCY)
    orders.edit("openapi.yaml", "x-max-latency-ms: 200", f"x-max-latency-ms: {budget}")
    verdict = orders.gate(outcome)
    assert [change["rule"] for change in verdict["spec_changes"]] == ["latency-raised"]


def test_moving_the_spec_does_not_cover_deleting_the_tests(orders):
    orders.git("mv", "openapi.yaml", "api.yaml")
    if (orders.root / "specgate.yaml").exists():
        orders.edit("specgate.yaml", "openapi.yaml", "api.yaml")
    assert orders.gate("pass")["spec_changes"] == []
    orders.git("rm", "--quiet", TESTS)
    assert {found["kind"] for found in orders.gate("blocked")["loosenings"]} == {"test_deleted"}


def test_breaking_the_spec_is_inconclusive(orders):
    orders.edit("openapi.yaml", "schemas/Order", "schemas/Odrer")
    assert "openapi.yaml:31: $ref" in orders.gate("inconclusive")["inconclusive"][0]


def test_without_a_config_the_gate_says_that_it_ran_nothing(empty):
    empty.write("old.yaml", "openapi: 3.0.0\npaths: 7\n")
    empty.write("package.json", {"dependencies": {"swagger": "2.0.0"}})
    empty.branch()
    broken, ran_nothing = empty.gate("pass")["notes"]
    assert "old.yaml:2" in broken and "no service was run" in ran_nothing
