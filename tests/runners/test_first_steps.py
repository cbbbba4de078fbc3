"""A newcomer's first steps with a real service: `init`, a commit, and then the gate."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from services import SERVICES, SPEC

sys.path.insert(0, str(Path(__file__).parent.parent / "e2e"))

from project import SPECGATE, Project  # noqa: E402

TOOLS = Path(SPECGATE).parent / "runners"


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    project.timeout = 1200
    folders = ["/usr/bin", project.env["PATH"], *TOOLS.glob("*/bin"), TOOLS / "node_modules/.bin"]
    project.env.update(PATH=os.pathsep.join(map(str, folders)), UV_OFFLINE="1",
                       UV_PYTHON="/usr/bin/python3")
    return project


def failing_kinds(verdict):
    return sorted({"contract" if "GET /total" in new["id"] else "suite" for new in verdict["new"]})


@pytest.mark.parametrize("name", SERVICES)
def test_the_config_runs_as_it_stands_and_so_does_the_service_that_it_offers(project, name):
    service = SERVICES[name]
    if not shutil.which(service.needs, path=project.env["PATH"]):
        pytest.skip(f"{name} was not run: {service.needs} is not installed")
    for path, text in {"openapi.json": SPEC, **service.files}.items():
        project.write(path, text)
    [source] = [path for path, text in service.files.items() if "= 55" in text]
    prepared = project.shell(f"git init --quiet --initial-branch=main && {service.prepare}")
    assert prepared.returncode == 0, prepared.stdout
    project.run(0, "init")
    project.commit()

    # Base would fail too if it ran head's code or head's build, and the gate would pass.
    project.edit(source, "= 55", '= "55"')
    assert failing_kinds(project.gate("blocked")) == ["suite"]

    project.git("checkout", source)
    config = (project.root / "specgate.yaml").read_text()
    project.write("specgate.yaml", re.sub(r"# (setup|start|url):", r"\1:", config))
    project.commit()
    project.edit(source, "= 55", "= (55)")
    verdict = project.gate("pass")
    assert verdict["pre_existing"] == verdict["unproven"] == verdict["fixed"] == []
    assert project.git("status", "--porcelain") == f" M {source}\n"

    project.edit(source, "= (55)", '= "55"')
    assert failing_kinds(project.gate("blocked", "--no-reuse")) == ["contract", "suite"]
