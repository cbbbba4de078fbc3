"""How the time of `specgate compare` grows from 100,000 results a side to 1,000,000.

usage: python3 bench/compare_scale.py build/specgate
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = (100_000, 1_000_000)
ROUNDS = 5
LIMIT = 12


def write_report(path: Path, size: int, broken: range) -> None:
    """One test in a hundred fails on both sides. Their order is a parallel runner's."""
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


def measure(command: list[str]) -> tuple[float, float]:
    """CPU seconds, and megabytes at the peak."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != 1:
        sys.exit("the two new failures did not block")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def write_runs(specgate: str, folder: Path) -> None:
    for size in SIZES:
        for side, broken in (("base", range(0)), ("head", range(1, 3))):
            report = folder / f"{side}{size}.xml"
            write_report(report, size, broken)
            record = [specgate, "record", str(report), "--no-history"]
            subprocess.check_output([*record, "--out", str(report.with_suffix(".json"))])


def ratio_for(specgate: str, folder: Path, ending: str) -> float:
    seconds: dict[int, list[float]] = {size: [] for size in SIZES}
    megabytes = {}
    for _ in range(ROUNDS):
        for size in SIZES:
            files = [str(folder / f"{side}{size}.{ending}") for side in ("base", "head")]
            time, megabytes[size] = measure([specgate, "compare", *files])
            seconds[size].append(time)
    small, large = (statistics.median(seconds[size]) for size in SIZES)
    print(f"{ending}: {small:.2f} s, {large:.2f} s, ratio {large / small:.1f}", end="")
    print(f", at most {max(megabytes.values()):.0f} MB")
    return large / small


def main() -> None:
    specgate = sys.argv[1]
    with tempfile.TemporaryDirectory() as name:
        write_runs(specgate, Path(name))
        ratios = [ratio_for(specgate, Path(name), ending) for ending in ("json", "xml")]
    sys.exit(0 if max(ratios) <= LIMIT else 1)


if __name__ == "__main__":
    main()
