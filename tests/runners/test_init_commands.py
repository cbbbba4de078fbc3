"""Each command that `init` writes, against its real runner. See `./dev runners`."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from samples import SAMPLES

sys.path.insert(0, str(Path(__file__).parent.parent / "e2e"))

from project import SPECGATE, Project  # noqa: E402

TOOLS = Path(SPECGATE).parent / "runners"

# Nothing is fetched while the tests run: each environment finds Debian's pytest.
OFFLINE = {
    "PIP_NO_INDEX": "1",
    "UV_OFFLINE": "1",
    "UV_PYTHON": "/usr/bin/python3",
    "POETRY_VIRTUALENVS_OPTIONS_NO_PIP": "true",
    "npm_config_offline": "true",
}


ONE_AT_A_TIME = {"jest": "--runInBand", "nextest": "--test-threads=1"}


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    project.timeout = 1200
    folders = ["/usr/bin", project.env["PATH"], *TOOLS.glob("*/bin"), TOOLS / "node_modules/.bin"]
    project.env.update(OFFLINE, PATH=os.pathsep.join(map(str, folders)),
                       JAVA_TOOL_OPTIONS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                       POETRY_VIRTUALENVS_PATH=str(tmp_path / "environments"))
    return project


def link_to_pytest(folder):
    """A folder with only pytest, since Poetry must not see Debian's other packages."""
    folder.mkdir()
    for name in ("pytest", "_pytest", "pluggy", "iniconfig", "attr", "packaging", "py.py"):
        (folder / name).symlink_to(Path(pytest.__file__).parent.parent / name)
    return str(folder)


def start(project, name):
    sample = SAMPLES[name]
    for need in sample.needs:
        if not (Path(need).exists() or shutil.which(need, path=project.env["PATH"])):
            pytest.skip(f"{name} was not run: {need} is not installed")
    for path, text in sample.files.items():
        project.write(path, text)
    if "package.json" in sample.files:
        (project.root / "node_modules").symlink_to(TOOLS / "node_modules")
    if name in ("uv", "poetry", "venv"):
        project.env["PYTHONPATH"] = link_to_pytest(project.scratch / "packages")
    prepared = project.shell(f"{sample.prepare} && git init --quiet --initial-branch=main")
    assert prepared.returncode == 0, prepared.stdout
    project.run(0, "init")

    # A suite that needs something first is written as a comment.
    above, suites = (project.root / "specgate.yaml").read_text().split("\nsuites:")
    suites = re.sub(r"(?m)^  # (- name:|  (run|dir|setup):)", r"  \1", suites)
    project.write("specgate.yaml", f"{above}\nsuites:{suites}")
    project.commit()
    project.git("switch", "--quiet", "--create", "change")
    return sample


def change_value(project, sample, old, new):
    (path,) = [path for path, text in sample.files.items() if re.search(rf"[ =]{old}\b", text)]
    project.edit(path, str(old), str(new))


@pytest.mark.parametrize("name", SAMPLES)
def test_old_failures_pass_and_hide_no_new_one(project, name):
    sample = start(project, name)
    for path, text in sample.files.items():
        if re.search(r"(?i)noise|noisy", text) and path != "CMakeLists.txt":
            project.write(path, f"{sample.comment} A comment moves each line.\n{text}")
    verdict = project.gate("pass")
    old = {entry["id"] for entry in verdict["pre_existing"]}
    assert len(old) >= 2 and verdict["flaky"] == []

    change_value(project, sample, 55, 56)
    change_value(project, sample, 11, 12)
    verdict = project.gate("blocked", "--no-reuse")
    new = {entry["id"] for entry in verdict["new"]}
    assert new - old, "the green test broke"
    assert len(new & old) == len(old) / 2, "one red test fails at an earlier assertion"
    assert verdict["vanished"] == verdict["inconclusive"] == []


def test_an_unhandled_rejection_in_vitest_blocks(project):
    start(project, "vitest")
    project.edit("shop.js", "exports", 'Promise.reject(new Error("mail is down"));\nexports')
    assert "mail is down" in project.gate("blocked")["new"][0]["violations"][0]["message"]


@pytest.mark.parametrize("ending", ["panic(1)", "os.Exit(1)"])
def test_an_old_end_of_a_go_program_is_no_pass(project, ending):
    start(project, "go")
    project.edit("shop_test.go", "if First != 0 {", f"if {ending}; true {{")
    project.commit()
    project.write("notes.md", "words")
    assert "cut off" in project.gate("inconclusive", base="HEAD")["inconclusive"][0]


@pytest.mark.parametrize("name, option", [
    ("pytest", "--maxfail=0"), ("playwright", "--max-failures=0"),
    ("jest", "--bail=0"), ("nextest", "--no-fail-fast"),
    ("maven", "-Dmaven.test.failure.ignore=true"),
])
def test_a_runner_that_stops_at_an_old_failure_is_no_pass(project, name, option):
    start(project, name)
    project.edit("specgate.yaml", option, ONE_AT_A_TIME.get(name, ""))
    project.commit()
    project.write("notes.md", "words")
    gate = project.shell("specgate gate --base HEAD")
    assert gate.returncode != 0 and "stopped before its last test" in gate.stdout
