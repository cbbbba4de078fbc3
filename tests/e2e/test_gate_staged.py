"""specgate gate --staged, by hand and as a real pre-commit hook."""

import json
import shlex
import subprocess

import pytest
from project import SPECGATE, check_format, spec

TEST = "def test_a(client):\n    assert client.latency_ms('/a') < 200\n"


@pytest.fixture
def hooked(project):
    project.write("test_a.py", TEST)
    project.git("init", "--quiet", "--initial-branch=main")
    project.write(".git/hooks/pre-commit", f"#!/bin/sh\n{shlex.quote(SPECGATE)} gate --staged\n")
    (project.root / ".git/hooks/pre-commit").chmod(0o755)
    project.commit()
    return project


def staged(project, code, *arguments):
    output = project.run(code, "gate", "--staged", "--format=json", *arguments)
    return check_format(json.loads(output), "verdict")


def is_committed(project, *arguments):
    try:
        project.git("commit", "--quiet", "--message=Edit", *arguments)
    except subprocess.CalledProcessError:
        return False
    return True


def test_a_first_commit_passes_and_nothing_is_run_or_saved(hooked):
    assert hooked.git("rev-list", "--count", "HEAD") == "1\n"
    assert hooked.requests() == [] and not (hooked.root / ".specgate").exists()


def test_a_note_that_quotes_a_credential_hides_it(hooked):
    hooked.env["API_TOKEN"] = "s3cr3t-of-the-job"
    hooked.write("test_b.py", "def test_b():\n    assert key() == 'old'\n")
    hooked.commit()
    hooked.edit("test_b.py", "old", "s3cr3t-of-the-job")
    hooked.git("add", "test_b.py")
    assert "is now `assert key() == '[redacted]'`" in "\n".join(staged(hooked, 0)["notes"])


def test_only_what_is_staged_counts(hooked):
    hooked.edit("test_a.py", "200", "500")
    hooked.write("README.md", "A shop.\n")
    hooked.git("add", "README.md")
    staged(hooked, 0)
    hooked.git("add", "test_a.py")
    hooked.write("test_a.py", TEST)
    index = (hooked.root / ".git/index").read_bytes()
    assert staged(hooked, 1)["loosenings"][0]["after"].endswith("< 500")
    assert (hooked.root / ".git/index").read_bytes() == index


def test_the_hook_reads_the_index_that_git_made_for_the_commit(hooked):
    hooked.edit("test_a.py", "200", "500")
    assert not is_committed(hooked, "--all")
    assert not is_committed(hooked, "test_a.py")
    hooked.git("add", "test_a.py")
    hooked.edit("answers.json", "{", "{ ")
    assert is_committed(hooked, "answers.json")
    assert not is_committed(hooked)


def test_a_spec_change_covers_only_once_it_is_staged(hooked):
    def promise(budget):
        document = spec()
        document["paths"]["/a"]["get"]["x-max-latency-ms"] = budget
        hooked.write("openapi.json", document)

    promise(200)
    hooked.git("rm", "--quiet", "specgate.yaml")
    assert is_committed(hooked, "--all", "--no-verify")
    promise(500)
    hooked.edit("test_a.py", "200", "500")
    assert not is_committed(hooked, "test_a.py")
    assert is_committed(hooked, "--all")


def test_a_base_takes_in_the_branchs_earlier_commits(hooked):
    hooked.git("switch", "--quiet", "--create", "change")
    hooked.edit("test_a.py", "200", "500")
    assert is_committed(hooked, "--all", "--no-verify")
    hooked.write("README.md", "A shop.\n")
    hooked.git("add", "README.md")
    staged(hooked, 0)
    staged(hooked, 1, "--base", "main")


def test_a_merge_answers_only_for_its_own_edits(hooked):
    hooked.git("branch", "change")
    hooked.edit("test_a.py", "200", "500")
    assert is_committed(hooked, "--all", "--no-verify")
    hooked.git("switch", "--quiet", "change")
    hooked.git("merge", "--quiet", "--no-ff", "--no-commit", "main")
    staged(hooked, 0)
    hooked.edit("test_a.py", "500", "900")
    assert not is_committed(hooked, "--all")


def test_nothing_staged_is_no_pass_and_stops_no_commit(hooked):
    hooked.edit("test_a.py", "200", "500")
    assert "nothing is staged" in staged(hooked, 2)["inconclusive"][0]
    assert is_committed(hooked, "--allow-empty")
    assert is_committed(hooked, "--amend", "--allow-empty")
