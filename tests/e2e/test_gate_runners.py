"""Real pytest, GoogleTest, CTest and node:test suites go through the gate."""

import shutil
import subprocess
import sys

import pytest
from suite_reports import ids

# Each suite has 50 tests, and a test fails if broken.txt, the code under test, lists its number.
NUMBERS = [f"{number:02}" for number in range(50)]

PYTEST = """
import pytest

@pytest.mark.parametrize("number", [f"{number:02}" for number in range(50)])
def test_part(number):
    assert number not in open("broken.txt").read()
"""

GOOGLETEST = """
#include <fstream>
#include <gtest/gtest.h>

bool is_broken(const std::string& number) {
    std::string text;
    std::getline(std::ifstream("broken.txt"), text);
    return text.find(number) != std::string::npos;
}
""" + "".join(f'TEST(Shop, Part{n}) {{ EXPECT_FALSE(is_broken("{n}")); }}\n' for n in NUMBERS)

CTEST = "".join(f"add_test(part{n} ./shop_test --gtest_filter=Shop.Part{n})\n" for n in NUMBERS)

NODE = """
const assert = require("node:assert");
const {describe, it} = require("node:test");
const broken = require("node:fs").readFileSync("broken.txt", "utf8");

describe("shop", () => {
""" + "".join(f'  it("part {n}", () => assert(!broken.includes("{n}")));\n' for n in NUMBERS) + "})"

NODE_JUNIT = '--test-reporter=junit --test-reporter-destination="$REPORT_DIR/r.xml"'

# The files, the command, what `rerun` adds to it, and the pattern of an id.
RUNNERS = {
    "pytest": (
        {"tests/test_shop.py": PYTEST},
        f'{sys.executable} -m pytest --tb=line -p no:cacheprovider --junitxml="$REPORT_DIR/r.xml"',
        '"$@"',
        "tests.test_shop :: test_part[{}]",
    ),
    "googletest": (
        {},
        './shop_test --gtest_output="xml:$REPORT_DIR/"',
        '--gtest_filter="$TEST_PATTERN"',
        "Shop :: Part{}",
    ),
    "ctest": (
        {"CTestTestfile.cmake": CTEST, ".gitignore": "Testing/"},
        'ctest --output-junit "$REPORT_DIR/r.xml"',
        '-R "$TEST_PATTERN"',
        "part{}",
    ),
    "node-tap": (
        {"shop.test.js": NODE},
        "node --test --test-reporter=tap",
        '--test-name-pattern="$TEST_PATTERN"',
        "shop :: part {}",
    ),
    "node-junit": (
        {"shop.test.js": NODE},
        f"node --test {NODE_JUNIT}",
        '--test-name-pattern="$TEST_PATTERN"',
        "shop :: part {}",
    ),
}


@pytest.fixture(scope="module")
def shop_test(tmp_path_factory):
    program = tmp_path_factory.mktemp("googletest") / "shop_test"
    command = ["c++", "-xc++", "-", "-lgtest_main", "-lgtest", "-pthread", "-o", program]
    subprocess.run(command, input=GOOGLETEST, text=True, check=True)
    return program


def test_namesakes_in_two_files_of_node_do_not_hide_each_other(empty):
    for name in ("a", "b"):
        check = f'assert(!require("fs").existsSync("{name}.broken"))'
        imports = NODE.split("const broken")[0]
        empty.write(f"{name}.test.js", f'{imports}it("works", () => {check})')
    empty.write("specgate.yaml", {"suites": [{"name": "unit", "run": RUNNERS["node-tap"][1]}]})
    empty.write("a.broken", "")
    empty.branch()
    (empty.root / "a.broken").rename(empty.root / "b.broken")
    assert len(empty.gate("blocked")["new"]) == 1


@pytest.mark.parametrize("runner", RUNNERS)
def test_only_a_new_name_blocks(empty, request, runner):
    files, run, selection, id = RUNNERS[runner]
    for name, text in files.items():
        empty.write(name, text)
    if runner in ("googletest", "ctest"):
        shutil.copy(request.getfixturevalue("shop_test"), empty.root)
    suite = {"name": "unit", "run": run, "rerun": f"{run} {selection}"}
    empty.write("specgate.yaml", {"suites": [suite]})
    empty.write("broken.txt", " ".join(NUMBERS[:41]))
    empty.branch()

    empty.write("broken.txt", " ".join(NUMBERS[:43]))
    verdict = empty.gate("blocked")
    assert ids(verdict["new"]) == [id.format(41), id.format(42)]
    assert len(verdict["pre_existing"]) == 41
    assert empty.errors.count("rerun: ") == 3 and "run again" not in empty.errors

    empty.write("broken.txt", " ".join(NUMBERS[1:42]))
    verdict = empty.gate("blocked")
    assert (ids(verdict["new"]), ids(verdict["fixed"])) == ([id.format(41)], [id.format("00")])

    empty.write("broken.txt", " ".join(reversed(NUMBERS[:41])))
    verdict = empty.gate("pass")
    assert len(verdict["pre_existing"]) == 41
    assert verdict["new"] == verdict["fixed"] == verdict["vanished"] == []


def test_a_node_test_keeps_its_failure_under_new_titles(empty):
    files, run, _, _ = RUNNERS["node-tap"]
    empty.write("shop.test.js", files["shop.test.js"])
    empty.write("specgate.yaml", {"suites": [{"name": "unit", "run": run}]})
    empty.write("broken.txt", "07")
    empty.branch()
    empty.edit("shop.test.js", "part 07", "the seventh part")
    assert ids(empty.gate("pass")["pre_existing"]) == ["shop :: the seventh part"]
    empty.edit("shop.test.js", '"shop"', '"store"')
    assert ids(empty.gate("pass")["pre_existing"]) == ["store :: the seventh part"]
