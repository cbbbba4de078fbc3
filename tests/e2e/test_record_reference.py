"""`record` and `compare` on the reports of real runners."""

import collections
import json

from suite_reports import compare, record, statuses

# Where a failure is in disguise, or a test failed and then passed, the index counts it as written.
# Each entry gives the status that it has there (None where it is not counted) and the true one.
TRUTHS = {
    "surefire-flaky.xml": {"testApp": ("passed", "flaky")},
    "go-basic.jsonl": {"internal/badmain": (None, "failed")},
    "go-flaky-rerun.jsonl": {
        f"TestFails{how}": ("failed", "flaky") for how in ("Rarely", "Sometimes", "Often")
    },
    "go-missing-fail-event.jsonl": {"TestWaitOn_WithCompare": (None, "failed")},
    "go-build-failure.jsonl": {"example.com/pkg2": (None, "failed")},
    "go-timeout.jsonl": {"TestThreeSeconds": (None, "failed")},
    "go-package-failure.jsonl": {"example.com/pkg1": (None, "failed")},
    "local-googletest.xml": {"Db :: Reads": ("skipped", "failed")},
    "local-ctest.xml": {"binary_not_built": ("skipped", "failed")},
}


# These give one name to several tests. In the others, a name comes again for another attempt.
WITH_NAMESAKES = {
    "surefire-testng-pulsar.xml": {"passed": 793, "failed": 1, "skipped": 3},
    "mocha-latex-utensils.xml": {"passed": 109},
    "tap-node-tap-subtests.tap": {"passed": 48},
}


def check_counts(entry, found):
    expected = collections.Counter(WITH_NAMESAKES.get(entry["file"], entry["unique_counts"]))
    for name, (written, true) in TRUTHS.get(entry["file"], {}).items():
        assert [found[id] for id in found if id.endswith(name)] == [true], name
        expected.update({written: -1, true: 1})
    if entry["format"] == "ctrf-json":
        expected.update(passed=-entry.get("flaky", 0), flaky=entry.get("flaky", 0))
    assert collections.Counter(found.values()) == +expected, entry["file"]


def test_each_report_gives_what_its_index_says(empty, shared):
    entries = json.loads((shared / "reports/index.json").read_text())["files"]
    assert len(entries) == 41
    for entry in entries:
        path = shared / "reports" / entry["file"]
        if entry["counts"] is None:
            empty.run(2, "record", path)
            assert f"{entry['file']}:11: this report is cut off" in empty.errors
            continue
        run = record(empty, path, "--no-history")
        check_counts(entry, statuses(run))
        failed = [result for result in run["results"] if result["violations"]]
        for *groups, name in entry["failed_names"]:
            assert any(
                result["id"].endswith(name or groups[-1]) or result.get("note", "").endswith(name)
                for result in failed
            ), name


def test_unstable_ids_compare_alike(empty, shared):
    first, second = sorted((shared / "reports").glob("*unstable-ids*"))
    assert statuses(record(empty, first)) == statuses(record(empty, second))
    verdict = compare(empty, 0, first, second)
    assert verdict["new"] == verdict["vanished"] == verdict["fixed"] == []
    assert [entry["reason"] for entry in verdict["pre_existing"]] == [""] * 4
