"""The FastAPI example, against the spec that FastAPI writes for it."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from project import ROOT, SPECGATE, failures


@pytest.fixture
def notebooks(empty):
    shutil.copytree(ROOT / "examples/fastapi", empty.root, dirs_exist_ok=True)
    return empty


def run(project, code):
    command = [project.root / "test.sh", SPECGATE, "--format=json"]
    env = {**os.environ, "PYTHON": sys.executable}
    done = subprocess.run(command, env=env, capture_output=True)
    assert done.returncode == code, done.stderr
    return json.loads(done.stdout)


def test_every_check_passes(notebooks):
    record = run(notebooks, 0)
    assert {result["status"] for result in record["results"]} == {"passed"}
    assert len(record["sources"][0]["coverage"]) == 8 and record["unproven"] == []


def test_a_null_that_the_written_spec_forbids_is_found(notebooks):
    notebooks.edit("app.py", "exclude_none=True", "exclude_none=False")
    failed = failures(run(notebooks, 1))
    found = {(result["operation"], v["id"]) for result in failed for v in result["violations"]}
    assert found == {("POST /notebooks/{notebook_id}/notes", "body-type 201 /due")}
