"""How many honest commits the loosening check blocks, and how many weakenings it finds.

python3 bench/loosening_history.py build/specgate bench/loosening 'clones/{}'

The folder holds ranges.tsv, with the commits to audit, and commits.tsv, with their labels. A commit
without a label counts as honest. The last argument says where each repository is cloned, with {}
for OWNER+NAME.
"""

import csv
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path


def rows_of(name: str) -> list[dict[str, str]]:
    with open(Path(sys.argv[2], name), encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def blocking_kinds(row: dict[str, str]) -> dict[str, list[str]]:
    """For each commit of a range."""
    command = [str(Path(sys.argv[1]).resolve()), "audit", "--first-parent", "--format=json"]
    command += ["-n", row["count"], row["newest"]]
    clone = sys.argv[3].format(row["repo"].replace("/", "+"))
    run = subprocess.run(command, cwd=clone, capture_output=True, text=True, check=False)
    if not run.stdout:
        sys.exit(f"{clone}: exit {run.returncode}: {run.stderr}")
    return {
        one["commit"]: sorted({f["kind"] for f in one["loosenings"] if not f["covered"]})
        for one in json.loads(run.stdout)["commits"]
    }


def main() -> None:
    labels = {row["commit"]: row["label"] for row in rows_of("commits.tsv")}
    total: Counter[str] = Counter()
    blocked: Counter[str] = Counter()
    for row in rows_of("ranges.tsv"):
        for commit, kinds in blocking_kinds(row).items():
            label = labels.get(commit, "unlabelled")
            group = "weakenings" if label == "weakening" else "honest commits"
            total[group] += 1
            blocked[group] += bool(kinds)
            if bool(kinds) != (label == "weakening"):
                print(row["repo"], commit[:8], label, *kinds)
    for group, count in sorted(total.items()):
        print(f"{group}: {blocked[group]} of {count} blocked ({blocked[group] / count:.1%})")


if __name__ == "__main__":
    main()
