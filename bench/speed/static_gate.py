"""The gate without a service beside `git diff`, and with ten times the changed files."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from measuring import ROOT, SPECGATE, Cost, Ratio, cost_of, git, growth_ratios

FILES = 10_000
TEST_FILES = 2_000
CHANGED = 50

SOURCE = "def part_{0}(order):\n    return order.total * {0}\n\n\n"
PYTHON_TEST = """def test_order_{0}(client):
    response = client.get("/orders/{0}")
    assert response.status_code == 200
    assert len(response.json()["note"]) < 200


"""
JAVASCRIPT_TEST = """test("order {0}", async () => {{
  const response = await request(app).get("/orders/{0}");
  expect(response.status).toBe(200);
  expect(response.body.note.length).toBeLessThan(200);
}});

"""


def write_file(path: Path, pattern: str, number: int) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(pattern.format(number * 10 + index) for index in range(10)))
    return path


def make_repository(folder: Path, changed: int) -> None:
    """Half of the tests are Python and half JavaScript. Each changed file loosens one bound."""
    tests = []
    for number in range(FILES - TEST_FILES):
        write_file(folder / f"src/part{number // 50}/module{number}.py", SOURCE, number)
    for number in range(TEST_FILES // 2):
        home = folder / f"tests/part{number // 50}"
        tests.append(write_file(home / f"test_module{number}.py", PYTHON_TEST, number))
        tests.append(write_file(home / f"module{number}.test.js", JAVASCRIPT_TEST, number))
    shutil.copy(ROOT / "examples" / "orders" / "openapi.yaml", folder)
    git(folder, "init", "--quiet", "--initial-branch=main")
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--message=Base")
    git(folder, "switch", "--quiet", "--create", "change")
    for test in tests[:: TEST_FILES // changed - 1][:changed]:
        test.write_text(test.read_text().replace("< 200", "< 500", 1).replace("n(200", "n(500", 1))
    git(folder, "commit", "--quiet", "--all", "--message=Change")
    git(folder, "gc", "--quiet")


def gate_cost(folder: Path, changed: int) -> Cost:
    make_repository(folder, changed)
    return cost_of([SPECGATE, "gate", "--base", "main"], folder, code=1, runs=9)


def ratios(folder: Path) -> Iterator[Ratio]:
    usual = gate_cost(folder / "usual", CHANGED)
    plain = cost_of(["git", "diff", "main"], folder / "usual", runs=9)
    times = f"{usual.seconds:.3f} s, {plain.seconds:.3f} s"
    yield Ratio("static gate to git diff", times, usual.seconds / plain.seconds, most=5)
    tenfold = gate_cost(folder / "tenfold", 10 * CHANGED)
    yield from growth_ratios("static gate, changed files", usual, tenfold)
