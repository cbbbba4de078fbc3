"""The gate in repositories of every shape. Each project's own path has a space and an accent."""

import os

import pytest
from project import START, WRONG, Project, operation, operations, rules, spec

TEST = "def test_fast():\n    assert measure() < 200\n"
SMALLER = spec(paths={"/a": {"get": operation()}})
LOCAL = ["-c", "protocol.file.allow=always"]


def findings(verdict):
    return [(found["file"], found["kind"]) for found in verdict["loosenings"]]


def link(project, name, target):
    (project.root / name).parent.mkdir(exist_ok=True)
    os.symlink(target, project.root / name)


@pytest.mark.parametrize("folder", [".", "sérvice $x/tests"])
@pytest.mark.parametrize("place", ["branch", "detached", "worktree", "link"])
def test_odd_names_work_from_any_folder_and_kind_of_checkout(empty, tmp_path, place, folder):
    empty.add_service("sérvice $x")
    empty.write("sérvice $x/tests/test_ünï code.py", TEST)
    empty.configure(dir="sérvice $x")
    empty.branch()
    if place == "detached":
        empty.git("switch", "--quiet", "--detach")
    elif place == "worktree":
        empty.git("worktree", "add", "--quiet", "--detach", tmp_path / "sécond tree")
        empty.root = tmp_path / "sécond tree"
    elif place == "link":
        (tmp_path / "link").symlink_to(empty.root)
        empty.root = tmp_path / "link"
        empty.env["PWD"] = str(empty.root / folder)
    empty.answer({"GET /a": WRONG}, "sérvice $x")
    empty.edit("sérvice $x/tests/test_ünï code.py", "200", "500")

    verdict = empty.gate("blocked", folder=folder)
    assert operations(verdict["new"]) == ["GET /a"]
    assert findings(verdict) == [("sérvice $x/tests/test_ünï code.py", "threshold_widened")]
    assert (empty.root / ".specgate/verdict.json").exists()


def test_the_folder_for_temporary_files_may_be_a_link_with_a_space(project, tmp_path):
    (tmp_path / "my témp").symlink_to(project.scratch)
    project.env["TMPDIR"] = str(tmp_path / "my témp")
    project.branch()
    project.answer({"GET /a": WRONG})
    assert operations(project.gate("blocked")["new"]) == ["GET /a"]


@pytest.mark.parametrize("name, target", [("api/v1.json", "../openapi.json"), ("api", ".")])
def test_a_spec_behind_a_link_is_compared(project, name, target):
    link(project, name, target)
    link(project, "loop", "loop")
    project.configure(spec=name if name.endswith(".json") else "api/api/openapi.json")
    project.branch()
    project.write("openapi.json", SMALLER)
    assert rules(project.gate("pass")) == ["operation-removed"]


def test_a_test_behind_a_link_changes_with_its_target(empty):
    empty.write("checks/speed.py", TEST)
    link(empty, "tests/test_speed.py", "../checks/speed.py")
    empty.branch()
    empty.edit("checks/speed.py", "200", "500")
    assert findings(empty.gate("blocked")) == [("tests/test_speed.py", "threshold_widened")]


def add_submodule(project, tmp_path, name):
    """Gives a project of its own for the submodule's origin, which has a service and a test."""
    (tmp_path / name).mkdir()
    origin = Project(tmp_path / name)
    origin.add_service()
    origin.write("tests/test_speed.py", TEST)
    origin.branch()
    project.git("init", "--quiet")
    project.git(*LOCAL, "submodule", "--quiet", "add", origin.root.as_uri(), name)
    return origin


@pytest.fixture
def outer(empty, tmp_path):
    """The spec, the service and the tests are all in the submodule "ä sub"."""
    empty.git("init", "--quiet", "--initial-branch=main")
    empty.origin = add_submodule(empty, tmp_path, "ä sub")
    empty.write("ä sub.txt", "Git lists this after the submodule, and before a folder.")
    empty.configure(dir="ä sub")
    empty.commit()
    empty.git("switch", "--quiet", "--create", "change")
    return empty


def commit_within(project):
    project.git("-C", "ä sub", "commit", "--quiet", "--all", "--message=Change")
    project.commit()


@pytest.mark.parametrize("state", ["edited", "committed", "ignored"])
def test_a_change_within_a_submodule_is_judged(outer, state):
    outer.gate("pass")
    outer.write("ä sub/openapi.json", SMALLER)
    outer.answer({"GET /a": WRONG}, "ä sub")
    outer.edit("ä sub/tests/test_speed.py", "200", "500")
    if state == "committed":
        commit_within(outer)
    elif state == "ignored":
        outer.git("config", "--file=.gitmodules", "submodule.ä sub.ignore", "all")
    verdict = outer.gate("blocked")
    assert operations(verdict["new"]) == ["GET /a"]
    assert rules(verdict) == ["operation-removed"]
    assert findings(verdict) == [("ä sub/tests/test_speed.py", "threshold_widened")]


def test_a_spec_in_a_submodule_is_found_linked_to_and_diffed(outer):
    (outer.root / "specgate.yaml").unlink()
    link(outer, "openapi.json", "ä sub/openapi.json")
    outer.commit()
    outer.write("ä sub/openapi.json", SMALLER)
    assert rules(outer.gate("pass", base="HEAD")) == ["operation-removed"]
    for path in ["openapi.json", "ä sub/openapi.json"]:
        assert "GET /b" in outer.run(1, "diff", f"HEAD:{path}", path)


def test_the_audit_and_the_hook_look_into_submodules(outer):
    outer.edit("ä sub/tests/test_speed.py", "200", "500")
    outer.git("-C", "ä sub", "commit", "--quiet", "--all", "--message=Change")
    outer.git("add", "--all")
    assert "ä sub/tests/test_speed.py" in outer.run(1, "gate", "--staged")
    outer.commit()
    assert "ä sub/tests/test_speed.py" in outer.run(1, "audit", "-n", "1")


def test_setup_may_still_update_submodules_and_harms_no_clone(outer):
    outer.configure(dir="ä sub", setup="cd .. && git submodule update --init")
    outer.commit()
    config = (outer.root / ".git/modules/ä sub/config").read_text()
    outer.answer({"GET /a": WRONG}, "ä sub")
    assert operations(outer.gate("blocked", base="HEAD")["new"]) == ["GET /a"]
    assert (outer.root / ".git/modules/ä sub/config").read_text() == config


def test_a_shallow_submodule_is_told_the_command_that_mends_it(outer, tmp_path):
    outer.origin.edit("tests/test_speed.py", "200", "500")
    outer.origin.commit()
    outer.origin.git("branch", "--quiet", "--delete", "main")
    outer.git(*LOCAL, "submodule", "--quiet", "update", "--remote")
    outer.commit()
    shallow = ["--recurse-submodules", "--shallow-submodules"]
    outer.git(*LOCAL, "clone", "--quiet", *shallow, ".", tmp_path / "clone")
    outer.root = tmp_path / "clone"
    [reason] = outer.gate("inconclusive", base="origin/main")["inconclusive"]
    assert outer.shell(reason.split("`")[1]).returncode == 0
    assert len(findings(outer.gate("blocked", base="origin/main"))) == 1


def test_a_changed_submodule_that_is_not_checked_out_is_noted(outer):
    (outer.root / "specgate.yaml").unlink()
    outer.commit()
    outer.edit("ä sub/tests/test_speed.py", "200", "500")
    commit_within(outer)
    outer.git("submodule", "--quiet", "deinit", "--all")
    notes = outer.gate("pass", base="HEAD~")["notes"]
    assert any("ä sub has changed and is not checked out" in note for note in notes)


def test_the_gate_runs_within_a_submodule_as_in_any_repository(outer):
    outer.write("ä sub/specgate.yaml", {"apis": [{"spec": "openapi.json", "start": START}]})
    outer.answer({"GET /a": WRONG}, "ä sub")
    assert operations(outer.gate("blocked", base="HEAD", folder="ä sub")["new"]) == ["GET /a"]
