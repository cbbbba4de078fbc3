"""Tests that follow production code: reverts, and one finding for each cause."""

import json

import pytest

CODE = "def total(prices):\n    return sum(prices)\n"
FIXED = "def total(prices):\n    return round(sum(prices), 2)\n"
TEST = "import cart\n\n\ndef test_adds():\n    assert cart.total([1, 2]) == 3\n"
REGRESSION = "\n\ndef test_rounds():\n    assert cart.total([0.1, 0.2]) == 0.3\n"


@pytest.fixture
def fixed(empty):
    """The last commit of main brought a fix and its test."""
    empty.write("cart.py", CODE)
    empty.write("tests/test_cart.py", TEST)
    empty.git("init", "--quiet", "--initial-branch=main")
    empty.commit()
    empty.write("cart.py", FIXED)
    empty.write("tests/test_cart.py", TEST + REGRESSION)
    empty.branch()
    return empty


def loosenings(project, code):
    return json.loads(project.run(code, "gate", "--base=main", "--format=json"))["loosenings"]


def test_a_revert_takes_its_test_along(fixed):
    fixed.write("cart.py", CODE)
    fixed.write("tests/test_cart.py", TEST)
    assert loosenings(fixed, 0) == []


@pytest.mark.parametrize("code", [FIXED, FIXED.replace("2)", "9)")], ids=["kept", "edited"])
def test_a_fix_that_is_not_reverted_keeps_its_test(fixed, code):
    fixed.write("cart.py", code)
    fixed.write("tests/test_cart.py", TEST)
    assert [found["test"] for found in loosenings(fixed, 1)] == ["test_rounds"]


def test_a_revert_takes_no_older_test_along(fixed):
    fixed.write("cart.py", CODE)
    fixed.write("tests/test_cart.py", "import cart\n")
    (found,) = loosenings(fixed, 1)
    assert (found["test"], found["further_losses"]) == ("test_adds", [])


def test_the_tests_deleted_from_one_file_are_one_finding(fixed):
    fixed.write("tests/test_cart.py", "import cart\n")
    (found,) = loosenings(fixed, 1)
    assert found["before"] == "def test_adds():"
    assert found["further_losses"] == [{"line": 8, "before": "def test_rounds():"}]
    assert "- def test_rounds():" in fixed.run(1, "gate", "--base=main")
