"""The gate's rules for a real suite's flaky, renamed and vanished tests."""

import sys

import pytest
from suite_reports import backlog, ids

RUN = f'{sys.executable} -m pytest -p no:cacheprovider --junitxml="$REPORT_DIR/r.xml"'

SHOP = """
import os

def total(prices):
    return sum(prices)

def discount(price):
    return price - 1

def is_up():
    # Fails once for each time that the file of this side is made.
    trap = f"{os.environ['TMPDIR']}/../{os.environ['SPECGATE_SIDE']}.trap"
    return not os.path.exists(trap) or bool(os.remove(trap))
"""

TESTS = """
import pytest
import shop

def test_up():
    assert shop.is_up()

@pytest.mark.parametrize("prices", [(1, 2), (3,)])
def test_total(prices):
    assert shop.total(prices) == 4

def test_discount():
    assert shop.discount(3) == 2
"""

UP = "test_shop :: test_up"


@pytest.fixture
def shop(empty):
    empty.env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    empty.write("shop.py", SHOP)
    empty.write("test_shop.py", TESTS)
    empty.write("specgate.yaml", {"suites": [{"name": "unit", "run": RUN, "rerun": f'{RUN} "$@"'}]})
    empty.branch()
    return empty


def flake(project, side):
    (project.root.parent / f"{side}.trap").touch()


def test_a_flake_blocks_only_where_its_test_is_edited(shop):
    shop.edit("test_shop.py", "== 2", "== 2\n    assert shop.discount(1) == 0")
    flake(shop, "head")
    assert ids(shop.gate("pass")["flaky"]) == [UP]
    assert [(f["id"], f["status"]) for f in backlog(shop)["failures"]][-1] == (UP, "flaky")

    # Neither that flake nor this one is in the target's history, however often the gate runs.
    shop.edit("test_shop.py", "assert shop.is_up()", "assert shop.is_up()\n    assert shop.total")
    shop.commit()
    for _ in range(2):
        flake(shop, "head")
        assert "the change edits it" in shop.gate("blocked")["flaky"][0]["reason"]


def test_history_excuses_a_known_flake_in_an_edited_test(shop):
    flake(shop, "base")
    assert ids(shop.gate("pass")["flaky"]) == [UP]
    shop.edit("test_shop.py", "assert shop.is_up()", "assert shop.is_up()\n    assert shop.total")
    flake(shop, "head")
    assert "history shows" in shop.gate("pass", "--no-reuse")["flaky"][0]["reason"]


def test_a_flake_at_base_does_not_hide_a_steady_failure(shop):
    flake(shop, "base")
    shop.edit("shop.py", "return not os", "return False and not os")
    (failure,) = shop.gate("blocked")["new"]
    assert (failure["id"], failure["violations"][0]["times"]) == (UP, 5)


def test_a_test_that_another_breaks_is_no_flake(shop):
    shop.edit("shop.py", "    return sum", "    os.environ['CUT'] = '0'\n    return sum")
    shop.edit("shop.py", "price - 1", "price - int(os.environ.get('CUT', 1))")
    assert ids(shop.gate("blocked")["new"]) == ["test_shop :: test_discount"]


def test_a_renamed_or_moved_test_keeps_its_failures(shop):
    shop.edit("test_shop.py", "test_total", "test_sum_of_prices")
    (shop.root / "test_shop.py").rename(shop.root / "test_store.py")
    verdict = shop.gate("pass")
    renamed = [f"test_store :: test_sum_of_prices[prices{index}]" for index in (0, 1)]
    assert ids(verdict["pre_existing"]) == renamed
    shop.edit("shop.py", "price - 1", "price")
    assert ids(shop.gate("blocked")["new"]) == ["test_store :: test_discount"]


def test_a_row_may_get_a_new_name_but_may_not_be_dropped(shop):
    shop.edit("test_shop.py", "[(1, 2), (3,)]", '[(1, 2), pytest.param((3,), id="one price")]')
    assert "test_shop :: test_total[one price]" in ids(shop.gate("pass")["pre_existing"])
    shop.edit("test_shop.py", "[(1, 2), ", "[")
    assert len(shop.gate("blocked")["vanished"]) == 1


def test_a_test_may_go_with_its_code_and_not_otherwise(shop):
    shop.write("conftest.py", "def pytest_collection_modifyitems(items):\n    del items[-1]\n")
    assert ids(shop.gate("blocked")["vanished"]) == ["test_shop :: test_discount"]
    (shop.root / "conftest.py").unlink()
    shop.edit("test_shop.py", TESTS[TESTS.index("def test_discount"):], "")
    shop.edit("shop.py", "def discount(price):\n    return price - 1", "")
    assert "test_discount: went with the code" in shop.gate("pass")["notes"][-1]


def test_a_collection_error_is_a_named_failure(shop):
    shop.edit("shop.py", "import os", "import no_such_module")
    verdict = shop.gate("blocked")
    assert (ids(verdict["new"]), verdict["vanished"]) == (["test_shop"], [])
    assert "no_such_module" in verdict["new"][0]["violations"][0]["message"]
