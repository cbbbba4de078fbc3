"""Run records and history, at their usual size and at ten times that."""

import random
from collections.abc import Iterator
from pathlib import Path

from measuring import SPECGATE, Cost, Ratio, cost_of, git, growth_ratios, run_once

RESULTS = 100_000
RUNS = 30
RESULTS_OF_A_RUN = 2_000


def write_report(path: Path, size: int, broken: range) -> Path:
    """One test in a hundred always fails. Their order is a parallel runner's."""
    numbers = list(range(size))
    random.Random(len(broken)).shuffle(numbers)
    with path.open("w") as file:
        file.write('<testsuite name="pytest">\n')
        for number in numbers:
            fails = number % 100 == 0 or number in broken
            outcome = '<failure message="assert 404 == 200"/>' if fails else ""
            file.write(
                f'<testcase classname="tests.test_part{number % 997}" '
                f'name="test_case[{number}]">{outcome}</testcase>\n'
            )
        file.write("</testsuite>\n")
    return path


def costs_of_results(folder: Path, size: int) -> dict[str, Cost]:
    for side, broken in (("base", range(0)), ("head", range(1, 3))):
        report = write_report(folder / f"{side}.xml", size, broken)
        record = [SPECGATE, "record", report, "--no-history", "--out", f"{side}.json"]
        recorded = run_once(record, folder, 0)
    compared = {
        f"compare as {ending}":
            cost_of([SPECGATE, "compare", f"base.{ending}", f"head.{ending}"], folder, 1, runs=3)
        for ending in ("json", "xml")
    }
    return {"record": recorded, **compared}


def costs_of_history(folder: Path, runs: int) -> dict[str, Cost]:
    folder.mkdir()
    git(folder, "init", "--quiet")
    record = [SPECGATE, "record", folder.parent / "run.xml"]
    for run in range(runs):
        git(folder, "commit", "--quiet", "--allow-empty", "--message=Change")
        write_report(folder.parent / "run.xml", RESULTS_OF_A_RUN, range(run, run + 5))
        run_once(record, folder, 0)
    return {"backlog": cost_of([SPECGATE, "backlog"], folder), "record": cost_of(record, folder)}


def results(folder: Path) -> Iterator[Ratio]:
    usual, tenfold = costs_of_results(folder, RESULTS), costs_of_results(folder, 10 * RESULTS)
    for command in usual:
        yield from growth_ratios(f"{command}, results", usual[command], tenfold[command])


def history(folder: Path) -> Iterator[Ratio]:
    usual = costs_of_history(folder / "usual", RUNS)
    tenfold = costs_of_history(folder / "tenfold", 10 * RUNS)
    for command in usual:
        yield from growth_ratios(f"{command}, history", usual[command], tenfold[command])
