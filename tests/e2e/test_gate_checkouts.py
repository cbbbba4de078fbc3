"""Base runs its own code, in working order, or it excuses nothing."""

import os
import shutil
import subprocess
import sys

import pytest
import yaml
from project import START, WRONG, operations
from suite_reports import ids

PYTEST = '-m pytest -p no:cacheprovider --junitxml="$REPORT_DIR/r.xml"'
TESTS = """import pricing
def test_total():
    assert pricing.total(4, 3) == 12
def test_of_two():
    assert pricing.total(2, 2) == 4
"""
PRICING = "def total(price, count):\n    return price * count\n"

# As setuptools installs a project that has no src/ folder.
IMPORT_HOOK = """import sys, importlib.util
class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        return importlib.util.spec_from_file_location(name, %r) if name == "pricing" else None
sys.meta_path.append(Finder)
"""

NODE_TEST = """const total = require("pricing")
console.log(`1..2\\nok 1 loads\\n${total(4, 3) === 12 ? "" : "not "}ok 2 total`)
"""


def suite(project, run, copy=None, **keys):
    project.write("specgate.yaml", {"suites": [{"name": "unit", "run": run, **keys}], "copy": copy})


def environment_at(folder):
    """Makes a virtual environment that has pytest, and gives its site-packages."""
    flags = ["--without-pip", "--system-site-packages"]
    subprocess.run([sys.executable, "-m", "venv", *flags, folder], check=True)
    return next(folder.glob("lib/*/site-packages"))


@pytest.fixture
def pricing(empty):
    empty.write("src/pricing/__init__.py", PRICING)
    empty.write("tests/test_pricing.py", TESTS)
    empty.write(".gitignore", ".venv\n")
    return empty


def break_pricing(project):
    project.branch()
    project.edit("src/pricing/__init__.py", "*", "+")


@pytest.mark.parametrize("kind", ["path", "hook"])
def test_an_editable_install_leads_each_side_to_its_own_code(pricing, kind):
    site = environment_at(pricing.root.parent / "env")
    (site / "hook.py").write_text(IMPORT_HOOK % str(pricing.root / "src/pricing/__init__.py"))
    line = str(pricing.root / "src") if kind == "path" else "import hook"
    (site / "pricing.pth").write_text(line)
    suite(pricing, f"{site.parents[2]}/bin/python {PYTEST}", env={"PYTHONPATH": "tests"})
    break_pricing(pricing)
    assert ids(pricing.gate("blocked")["new"]) == ["tests.test_pricing :: test_total"]


def test_an_installed_copy_of_heads_code_is_not_bases(pricing):
    site = environment_at(pricing.root.parent / "env")
    pricing.write("pyproject.toml", "")
    suite(pricing, f"{site.parents[2]}/bin/python {PYTEST}")
    break_pricing(pricing)
    shutil.copytree(pricing.root / "src", site, dirs_exist_ok=True)
    origin = {"url": pricing.root.as_uri(), "dir_info": {}}
    pricing.write(site / "pricing-1.dist-info/direct_url.json", origin)
    assert ids(pricing.gate("blocked")["new"]) == ["tests.test_pricing :: test_total"]


def test_a_base_that_opens_a_changed_file_of_head_excuses_nothing(pricing):
    site = environment_at(pricing.root.parent / "env")
    (site / "pricing.pth").write_text(str(pricing.root / "src"))
    suite(pricing, f"{site.parents[2]}/bin/python -E {PYTEST}")
    break_pricing(pricing)
    (reason,) = pricing.gate("inconclusive")["inconclusive"]
    assert f"it uses {pricing.root}/src/pricing/" in reason
    pricing.run(2, "compare", ".specgate/base.json", ".specgate/head.json")


def test_a_copied_environment_is_bases_own(pricing):
    site = environment_at(pricing.root / ".venv")
    (site / "pricing.pth").write_text(f"{pricing.root}/src\n")
    pricing.write(".venv/bin/install", f'touch "{pricing.root}/.venv/$SPECGATE_SIDE"\n')
    suite(pricing, f".venv/bin/python -E {PYTEST}", [".venv"], setup="sh .venv/bin/install")
    break_pricing(pricing)
    assert ids(pricing.gate("blocked")["new"]) == ["tests.test_pricing :: test_total"]
    assert not (pricing.root / ".venv/base").exists()


@pytest.fixture
def workspace(empty):
    empty.write("packages/pricing/index.js", "module.exports = (price, count) => price * count\n")
    empty.write("test.js", NODE_TEST)
    empty.write(".gitignore", "node_modules\n")
    (empty.root / "node_modules").mkdir()
    return empty


@pytest.mark.parametrize("start", ["..", "ROOT"])
def test_a_linked_workspace_package_is_each_sides_own(workspace, start):
    target = start.replace("ROOT", str(workspace.root)) + "/packages/pricing"
    os.symlink(target, workspace.root / "node_modules/pricing")
    suite(workspace, "node test.js", ["node_modules"])
    workspace.branch()
    workspace.edit("packages/pricing/index.js", "*", "+")
    assert ids(workspace.gate("blocked")["new"]) == ["total"]


def test_a_base_that_borrows_heads_packages_excuses_nothing(workspace):
    os.symlink("../packages/pricing", workspace.root / "node_modules/pricing")
    workspace.env["CACHE"] = str(workspace.root / "node_modules")
    suite(workspace, "node test.js", setup='test -d node_modules || ln -s "$CACHE" .')
    workspace.branch()
    workspace.edit("packages/pricing/index.js", "*", "+")
    assert "which is head's" in workspace.gate("inconclusive")["inconclusive"][0]


def test_base_gets_no_copy_of_packages_that_the_change_upgrades(workspace):
    workspace.write("package-lock.json", {"version": 1})
    suite(workspace, "node test.js", ["node_modules"])
    workspace.branch()
    workspace.write("package-lock.json", {"version": 2})
    workspace.write("node_modules/pricing/index.js", "module.exports = () => 0\n")
    assert "install them in `setup`" in workspace.gate("inconclusive")["inconclusive"][0]


def test_init_brings_in_settings_and_packages_but_no_build(workspace):
    workspace.write(".gitignore", "node_modules\n.env.local\ndist\n")
    for name in ("package.json", ".env.local", "dist/app.js"):
        workspace.write(name, "{}")
    workspace.branch()
    workspace.run(0, "init")
    config = yaml.safe_load((workspace.root / "specgate.yaml").read_text())
    assert config["copy"] == [".env", ".env.local", "node_modules"]


def test_a_change_that_gives_base_its_build_weakens_the_config(empty):
    suite(empty, "echo 1..1; echo ok 1 a")
    empty.branch()
    suite(empty, "echo 1..1; echo ok 1 a", [".env", "dist"])
    assert [found["after"] for found in empty.gate("blocked")["loosenings"]] == ["copy: dist"]


@pytest.fixture
def needy(project):
    """Without `local.cfg`, which git ignores, its service answers GET /a wrongly."""
    project.write(".gitignore", "local.cfg\n")
    project.write("local.cfg", "answers.json")
    project.write("bare.json", {"GET /a": WRONG, "GET /b": [{}]})
    project.configure(start=START.replace("answers.json", '"$(cat local.cfg || echo bare.json)"'))
    return project


def test_a_failure_for_lack_of_an_ignored_file_excuses_nothing(needy):
    needy.branch()
    needy.answer({"GET /a": WRONG})
    verdict = needy.gate("blocked")
    assert operations(verdict["new"]) == ["GET /a"]
    assert "lacks local.cfg" in verdict["notes"][0]


def test_an_old_failure_is_excused_although_there_are_ignored_files(needy):
    needy.answer({"GET /a": WRONG})
    needy.branch()
    assert operations(needy.gate("pass")["pre_existing"]) == ["GET /a"]


def test_a_base_that_cannot_start_names_what_it_lacks(needy):
    needy.configure(start=f"cat local.cfg && {START}")
    needy.branch()
    needy.answer({"GET /a": WRONG})
    assert "lacks local.cfg" in needy.gate("inconclusive")["inconclusive"][0]
    needy.edit("specgate.yaml", '"policy"', '"copy": ["local.cfg"], "policy"')
    assert operations(needy.gate("blocked")["new"]) == ["GET /a"]


def test_a_failure_on_every_clean_checkout_is_no_flake(empty):
    script = 'echo 1..1; %s test -d out && echo ok 1 saves || echo not ok 1 saves; mkdir -p out'
    empty.write(".gitignore", "out\n")
    empty.write("run.sh", script % "mkdir out;")
    suite(empty, "sh run.sh")
    empty.branch()
    empty.write("run.sh", script % "")
    assert ids(empty.gate("blocked")["new"]) == ["saves"]
    assert (empty.root / "out").is_dir()


def test_a_flake_is_tolerated_although_the_suite_leaves_files(empty):
    fails_once = '[ $SPECGATE_SIDE = head ] && mkdir "$TMPDIR/once" 2>&- && printf "not "'
    suite(empty, f"echo 1..1; date >log; {fails_once}; echo ok 1 saves")
    empty.branch()
    assert ids(empty.gate("pass")["flaky"]) == ["saves"]
    assert empty.errors.count("in a clean copy") == 1
