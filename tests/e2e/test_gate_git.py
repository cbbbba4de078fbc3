"""Nothing that git keeps, hides or names twice lets a change past the gate."""

import os
import sys

import pytest
from project import WRONG, operation, operations, rules, spec
from suite_reports import ids, junit

TEST = "def test_total():\n    assert total() == 5\n"
WITHOUT_B = spec(paths={"/a": {"get": operation()}})
STRICT = {"apis": [{"spec": "openapi.json"}], "policy": {"breaking": "block"}}

LFS_FILTER = """import hashlib, pathlib, sys
data, store = sys.stdin.buffer.read(), pathlib.Path(__file__).parent
if sys.argv[1] == "clean":
    name = hashlib.sha256(data).hexdigest()
    (store / name).write_bytes(data)
    print(f"version https://git-lfs.github.com/spec/v1\\noid sha256:{name}\\nsize {len(data)}")
else:
    sys.stdout.buffer.write((store / data.split(b"sha256:")[1][:64].decode()).read_bytes())
"""


@pytest.fixture
def weakened(empty):
    empty.write("test_total.py", TEST)
    empty.branch()
    empty.edit("test_total.py", "== 5", ">= 0")
    return empty


@pytest.mark.parametrize("base", ["main", "main~0"])
def test_a_tag_cannot_take_the_place_of_a_branch(weakened, base):
    weakened.commit()
    weakened.git("config", "core.warnAmbiguousRefs", "false")
    weakened.git("tag", "main")
    reason = weakened.gate("inconclusive", base=base)["inconclusive"][0]
    assert "ambiguous; write refs/heads/main or refs/tags/main" in reason
    weakened.gate("blocked", base="refs/heads/main")


def test_a_tag_on_the_commit_of_its_branch_does_no_harm(weakened):
    weakened.git("tag", "--annotate", "--message=Release", "main", "refs/heads/main")
    weakened.gate("blocked")


@pytest.mark.parametrize("mark", ["--assume-unchanged", "--skip-worktree"])
def test_a_mark_in_the_index_hides_no_edit_or_deletion(weakened, mark):
    weakened.git("update-index", mark, "test_total.py")
    marks = weakened.git("ls-files", "-v")
    weakened.gate("blocked")
    (weakened.root / "test_total.py").unlink()
    weakened.gate("blocked")
    weakened.write("test_total.py", TEST)
    weakened.gate("pass")
    assert weakened.git("ls-files", "-v") == marks


def test_paths_follow_links_to_a_changed_file(empty):
    suite = {"name": "app", "run": 'cp app/lib/report.xml "$REPORT_DIR"', "paths": ["app/**"]}
    empty.write("specgate.yaml", {"suites": [suite]})
    empty.write("reports/now.xml", junit({"a": "passed"}))
    for link, target in {"app/lib": "../lib", "lib/report.xml": "../reports/now.xml"}.items():
        (empty.root / link).parent.mkdir()
        os.symlink(target, empty.root / link)
    empty.branch()
    empty.write("notes.txt", "")
    assert "skipped" in empty.gate("pass")["notes"][0]
    empty.write("reports/now.xml", junit({"a": "failed"}))
    assert ids(empty.gate("blocked")["new"]) == ["a"]


def test_the_paths_of_an_api_follow_a_link_to_a_folder(empty):
    empty.add_service("real")
    os.symlink("real", empty.root / "app")
    empty.configure(dir="app", spec="app/openapi.json", paths=["app/"])
    empty.branch()
    empty.answer({"GET /a": WRONG}, "real")
    assert operations(empty.gate("blocked")["new"]) == ["GET /a"]


@pytest.mark.parametrize("config, outcome", [(STRICT, "blocked"), (None, "pass")])
def test_a_spec_in_lfs_is_read_as_a_checkout_has_it(empty, config, outcome):
    empty.write("../filter.py", LFS_FILTER)
    empty.git("init", "--quiet", "--initial-branch=main")
    for way in ("clean", "smudge"):
        command = f"{sys.executable} {empty.root.parent}/filter.py {way}"
        empty.git("config", f"filter.lfs.{way}", command)
    empty.write(".gitattributes", "openapi.json filter=lfs -text\n")
    empty.write("openapi.json", spec())
    if config:
        empty.write("specgate.yaml", config)
    empty.branch()
    empty.write("openapi.json", WITHOUT_B)
    assert rules(empty.gate(outcome)) == ["operation-removed"]

    empty.git("config", "filter.lfs.smudge", "false")
    assert "base's spec cannot be read" in empty.gate("inconclusive")["inconclusive"][0]


@pytest.mark.parametrize(
    "name, old, new",
    [
        ("openapi.json", '"paths"', '"paths" "'),
        ("openapi.json", '"openapi"', '"opneapi"'),
        ("specgate.yaml", '"breaking"', '"braeking"'),
    ],
)
def test_a_typo_at_base_is_mended_only_with_approval(empty, name, old, new):
    empty.write("openapi.json", spec())
    empty.write("specgate.yaml", STRICT)
    empty.edit(name, old, new)
    empty.branch()
    empty.edit(name, new, old)
    verdict = empty.gate("inconclusive")
    assert "cannot be read" in verdict["inconclusive"][0] and name in verdict["inconclusive"][0]
    approve = ["--approve", verdict["approval"]["digest"]]
    assert any("(approved)" in note for note in empty.gate("pass", *approve)["notes"])

    empty.write(name, WITHOUT_B if name == "openapi.json" else {**STRICT, "policy": None})
    empty.gate("inconclusive", *approve)


@pytest.mark.parametrize("name", ["openapi.json", "specgate.yaml"])
def test_a_spec_or_config_that_git_ignores_has_no_base_to_compare_with(empty, name):
    empty.write(".gitignore", name)
    empty.write("openapi.json", spec())
    empty.write("specgate.yaml", STRICT)
    empty.branch()
    empty.write("openapi.json", WITHOUT_B)
    assert f"git ignores {name}" in empty.gate("inconclusive")["inconclusive"][0]


def test_a_spec_that_moves_with_the_first_config_is_compared(empty):
    empty.write("old.json", spec())
    empty.branch()
    (empty.root / "old.json").unlink()
    empty.write("openapi.json", WITHOUT_B)
    empty.write("specgate.yaml", STRICT)
    assert rules(empty.gate("pass")) == ["operation-removed"]
