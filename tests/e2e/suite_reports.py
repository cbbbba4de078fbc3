"""Writes small reports, and reads what specgate makes of them."""

import json
import shutil
from xml.sax.saxutils import quoteattr

from project import check_format

OUTCOMES = {
    "passed": "",
    "failed": '<failure message="it broke"/>',
    "flaky": '<flakyFailure message="it broke"/>',
    "skipped": "<skipped/>",
}


def junit(tests):
    """`tests` are pairs of a name and a status, or of a name and the XML of its outcome."""
    pairs = tests.items() if isinstance(tests, dict) else tests
    cases = "".join(
        f"<testcase name={quoteattr(name)}>{OUTCOMES.get(outcome, outcome)}</testcase>\n"
        for name, outcome in pairs
    )
    return f"<testsuite>\n{cases}</testsuite>\n"


def record(project, *arguments):
    output = project.run(0, "record", *arguments, "--format=json")
    return check_format(json.loads(output), "run-record")


def statuses(run):
    return {result["id"]: result["status"] for result in run["results"]}


def compare(project, code, base="base.json", head="head.json"):
    output = project.run(code, "compare", base, head, "--format=json")
    return check_format(json.loads(output), "verdict")


def compare_files(project, code, base, head):
    """Each side is a folder, given as its files' contents by their names."""
    for side, files in (("base", base), ("head", head)):
        shutil.rmtree(project.root / side, ignore_errors=True)
        for name, content in files.items():
            project.write(f"{side}/{name}", content)
    return compare(project, code, "base", "head")


def backlog(project, *arguments):
    output = project.run(0, "backlog", "--format=json", *arguments)
    return check_format(json.loads(output), "backlog")


def ids(entries):
    return [entry["id"] for entry in entries]
