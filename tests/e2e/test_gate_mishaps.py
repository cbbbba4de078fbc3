"""A gate that is killed, runs out of disk, or meets another gate."""

import json
import os
import random
import time

import pytest
from project import START, WRONG, check_format, operations
from running_mock import eventually
from suite_reports import backlog

GATE = ["gate", "--base", "main", "--format=json"]


@pytest.fixture
def faulty(project):
    """The change breaks GET /a."""
    project.branch()
    project.answer({"GET /a": WRONG})
    return project


def saved(project):
    folder = project.root / ".specgate"
    return {side: (folder / f"{side}.json").read_text() for side in ["base", "head"]}


def drafts(project):
    return [path.name for path in project.root.glob(".specgate/*.draft*")]


def kill(process):
    process.kill()
    process.communicate()


@pytest.mark.parametrize(
    "side, command",
    [
        ("base", "sleep 600"),
        ("head", "setsid sleep 600 <&- >&- 2>&-"),
        ("base", "env -i setsid sleep 600"),
        ("head", "(trap '' TERM; exec env -i sleep 600 <&- >&- 2>&-)"),
    ],
)
def test_the_next_run_ends_what_a_killed_gate_left_running(faulty, side, command):
    stall = f'if [ "$STALL" = $SPECGATE_SIDE ]; then {command} & touch "$TMPDIR/stalled"; wait; fi'
    faulty.configure(reset=stall)
    faulty.git("commit", "--quiet", "--message=Stall", "specgate.yaml")
    faulty.git("branch", "--force", "main")
    faulty.env["STALL"] = side
    process = faulty.spawn(*GATE)
    eventually((faulty.scratch / "stalled").exists)
    kill(process)
    assert list(faulty.scratch.glob("specgate-*/*/service.py"))

    del faulty.env["STALL"]
    assert operations(faulty.gate("blocked")["new"]) == ["GET /a"]


def test_a_killed_test_run_does_not_keep_its_port(project, port):
    project.answer({"GET /a": [{"delay": 600}]})
    url = ["--url", f"http://127.0.0.1:{port}"]
    process = project.spawn("test", "openapi.json", "--start", START, *url)
    eventually(project.log.exists)
    kill(process)
    project.answer({})
    project.test(0, *url)


def test_a_kill_at_any_moment_loses_no_stored_run(faulty):
    start = time.monotonic()
    faulty.gate("blocked")
    duration = time.monotonic() - start
    moments = random.Random(1)
    for _ in range(12):
        process = faulty.spawn(*GATE)
        time.sleep(moments.uniform(0, duration))
        kill(process)
        for text in saved(faulty).values():
            assert len(check_format(json.loads(text), "run-record")["results"]) == 2
    (faulty.root / f".specgate/head.json.draft-{os.geteuid()}").write_text("{" * 100_000)
    faulty.gate("blocked")
    assert drafts(faulty) == [] and json.loads(saved(faulty)["head"])


def test_only_a_dead_gates_files_and_worktrees_are_cleared(faulty, tmp_path):
    faulty.answer({"GET /a": [{"delay": 600}]})
    process = faulty.spawn(*GATE)
    eventually(lambda: len(faulty.requests()) > 2)
    kill(process)
    faulty.answer({})
    faulty.git("worktree", "add", "--quiet", "--detach", tmp_path / "drive/mine")
    (tmp_path / "drive").rename(tmp_path / "away")
    (tmp_path / "other/specgate-backup").mkdir(parents=True)

    assert faulty.shell("specgate gate --base main", TMPDIR=str(tmp_path / "other")).returncode == 0
    assert os.listdir(faulty.scratch) == []
    assert os.listdir(tmp_path / "other") == ["specgate-backup"]
    assert os.listdir(faulty.root / ".git/worktrees") == ["mine"]


@pytest.mark.parametrize("bytes_allowed", [0, 30, 200, 700, 1500, 4000, 20_000])
def test_a_full_disk_gives_no_pass_and_loses_no_stored_run(project, bytes_allowed):
    """A limit on the size of files stands in for the disk, and each fails another write."""
    project.answer({"GET /b": WRONG})
    project.branch()
    project.gate("pass")
    standing = backlog(project)
    project.answer({"GET /a": WRONG, "GET /b": WRONG})

    del project.env["REQUEST_LOG"]
    ended = project.shell(f"prlimit --fsize={bytes_allowed} specgate gate --base main")
    assert ended.returncode in (1, 2), ended.stdout
    assert all(json.loads(text) for text in saved(project).values()) and drafts(project) == []
    assert backlog(project) == standing
    verdict = project.root / ".specgate/verdict.json"
    assert not verdict.exists() or json.loads(verdict.read_text())["verdict"] != "pass"
    assert operations(project.gate("blocked")["new"]) == ["GET /a"]


def test_a_record_that_cannot_be_written_leaves_both_earlier_records(project):
    project.branch()
    project.gate("pass")
    earlier = saved(project)
    project.write("README", "Base is now another commit.")
    project.commit()
    (project.root / f".specgate/head.json.draft-{os.geteuid()}").mkdir()
    [reason] = project.gate("inconclusive", base="HEAD")["inconclusive"]
    assert "head.json: cannot write it" in reason
    assert saved(project) == earlier


def test_a_search_that_cannot_write_its_result_finds_no_pass(project):
    (project.root / "specgate.yaml").unlink()
    for number in range(30):
        project.write(f"{'long' * 20}/{number}.json", {"openapi": 0})
    project.git("init", "--quiet", "--initial-branch=main")
    git = project.scratch / "git"
    git.write_text('#!/bin/sh\ncase "$*" in *" grep "*) ulimit -f 1;; esac\nPATH=$OLD git "$@"\n')
    git.chmod(0o755)
    project.commit()
    project.env.update(OLD=project.env["PATH"], PATH=f"{project.scratch}:{project.env['PATH']}")
    assert "git failed" in project.gate("inconclusive")["inconclusive"][0]


def run_together(project, count):
    gates = [project.spawn(*GATE) for _ in range(count)]
    ends = [gate.communicate(timeout=120) for gate in gates]
    for output, errors in ends:
        assert operations(json.loads(output)["new"]) == ["GET /a"], output + errors
    assert json.loads((project.root / ".specgate/verdict.json").read_text())["verdict"] == "blocked"
    project.assert_nothing_left()
    return "".join(errors for _, errors in ends)


def test_gates_run_side_by_side(project):
    """No service starts until all three gates have come that far."""
    meet = 'touch "$TMPDIR/met-$PPID"; '
    meet += 'until [ $(ls "$TMPDIR" | grep -c met-) = 3 ]; do sleep 0.05; done'
    project.configure(start=f"{meet}; {START}")
    project.branch()
    project.answer({"GET /a": WRONG})
    assert "waiting" not in run_together(project, 3)


def test_gates_whose_commands_share_something_take_turns(project, port):
    project.configure(url=f"http://127.0.0.1:{port}", start=f"sleep 0.2; {START}")
    project.branch()
    project.answer({"GET /a": WRONG})
    assert run_together(project, 2).count("waiting for another gate") == 1
