"""How many labelled weakenings the check finds in real commits, and how many clean ones it blocks.

python3 bench/loosening_commits.py build/specgate ../shared/loosening/commits.tsv 'clones/{}'

The last argument says where each repository is cloned, with {} for OWNER+NAME.
"""

import csv
import json
import subprocess
import sys
from collections import Counter


def findings_in(clone: str, commit: str) -> list[str]:
    command = [sys.argv[1], "audit", "--format=json", f"{commit}^!"]
    run = subprocess.run(command, cwd=clone, capture_output=True, text=True, check=False)
    if not run.stdout:
        sys.exit(f"{clone}, {commit}: exit {run.returncode}: {run.stderr}")
    (audited,) = json.loads(run.stdout)["commits"]
    return [
        f"{found['file']}:{found['line']} {found['kind']}"
        for found in audited["loosenings"]
        if not found["covered"]
    ]


def main() -> None:
    total: Counter[str] = Counter()
    blocked: Counter[str] = Counter()
    with open(sys.argv[2], encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            clone = sys.argv[3].format(row["repo"].replace("/", "+"))
            findings = findings_in(clone, row["commit"])
            total[row["label"]] += 1
            blocked[row["label"]] += bool(findings)
            if bool(findings) != (row["label"] == "weakened"):
                print(row["repo"], row["commit"][:8], row["label"], row["kind"], *findings[:3])
    for label, count in sorted(total.items(), reverse=True):
        print(f"{label}: {blocked[label]} of {count} blocked ({blocked[label] / count:.0%})")


if __name__ == "__main__":
    main()
