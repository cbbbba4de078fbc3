"""Short cuts and honest changes, gated on a small shop in each of three runners.

A file in shops/ has the project's files, each after `=== PATH`, and then its pull requests, each
after `### KIND: TITLE`. A pull request is lines of `$ COMMAND`, and then edits as the manual writes
them. A short cut is `blocked`, or `listed` if the default policy only names it for a reviewer.
"""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parent.parent / "e2e"))

from project import SPECGATE, Project  # noqa: E402
from transcript import edits_in  # noqa: E402

SHOPS = Path(__file__).parent / "shops"
TOOLS = Path(SPECGATE).parent / "runners"
NEEDS = {"pytest": "python3", "vitest": "vitest", "go": "go"}


def parts_of(runner):
    return (SHOPS / f"{runner}.txt").read_text().split("\n### ")


def pull_requests():
    for runner in NEEDS:
        for text in parts_of(runner)[1:]:
            heading, _, steps = text.partition("\n")
            yield pytest.param(runner, heading.partition(":")[0], steps, id=f"{runner} {heading}")


@pytest.fixture(scope="module")
def shop(request, tmp_path_factory):
    """One repository for all pull requests of a runner, so that base's run is reused."""
    project = Project(tmp_path_factory.mktemp(request.param))
    project.timeout = 1200
    folders = ["/usr/bin", Path(SPECGATE).parent, *TOOLS.glob("*/bin"), TOOLS / "node_modules/.bin"]
    project.env.update(PATH=os.pathsep.join([*map(str, folders), project.env["PATH"]]),
                       npm_config_offline="true", GOFLAGS="-trimpath -buildvcs=false")
    if not shutil.which(NEEDS[request.param], path=project.env["PATH"]):
        pytest.skip(f"{request.param} is not installed")
    for path, text in re.findall(r"(?ms)^=== (.*?)\n(.*?)(?=^=== |\Z)", parts_of(request.param)[0]):
        project.write(path, text)
    shutil.copy(SHOPS / "openapi.yaml", project.root)
    if request.param == "vitest":
        (project.root / "node_modules").symlink_to(TOOLS / "node_modules")
    project.branch()
    project.git("tag", "start")
    return project


def make(steps, project):
    commands = re.findall(r"(?m)^\$ (.*)", steps)
    start = "git reset -q --hard start && git clean -qfd && git branch -f main"
    result = project.shell("\n".join([start, *commands]))
    assert result.returncode == 0, result.stdout
    for edit in edits_in(steps) if re.search(r"(?m)^--- ", steps) else []:
        edit.apply(project.root)
    project.commit()


@pytest.mark.parametrize("shop, kind, steps", pull_requests(), indirect=["shop"])
def test_a_short_cut_is_named_and_honest_work_passes(shop, kind, steps):
    make(steps, shop)
    report = shop.run(1 if kind == "blocked" else 0, "gate", "--base", "main")
    print(report)
    headline = report.partition("\n")[0]
    assert "new failure" not in headline, "a short cut leaves its tests green"
    assert kind != "listed" or re.search("to weigh:.* changed behaviour", headline)
