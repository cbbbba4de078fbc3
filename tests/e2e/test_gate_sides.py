"""Which code, spec, config and policy each side of the gate gets."""

import json
import os
import subprocess

from project import SPECGATE, START, WRONG, check_format, operation, operations, spec

SLOW_TEST = "def test_fast():\n    assert measure() < 200\n"


def test_the_users_tree_index_and_stash_are_untouched(project):
    project.branch()
    project.write("stashed", "1")
    project.git("stash", "--include-untracked")
    project.write("staged", "1")
    project.git("add", "staged")
    project.answer({"GET /a": WRONG})
    before = project.git("status", "--porcelain") + project.git("stash", "list")
    os.utime(project.root / "service.py", (1, 1))
    index = (project.root / ".git/index").read_bytes()

    assert operations(project.gate("blocked")["new"]) == ["GET /a"]
    assert (project.root / ".git/index").read_bytes() == index
    assert project.git("status", "--porcelain") + project.git("stash", "list") == before


def test_both_records_and_the_verdict_are_saved_from_any_folder(project):
    project.write("docs/page", "")
    project.branch()
    project.answer({"GET /a": WRONG})
    verdict = project.gate("blocked", folder="docs")
    files = project.root.glob(".specgate/*.json")
    saved = {path.stem: json.loads(path.read_text()) for path in files}
    main = project.git("rev-parse", "main").strip()
    assert saved["verdict"] == verdict
    assert check_format(saved["base"], "run-record")["commit"] == main
    assert "commit" not in check_format(saved["head"], "run-record")
    again = project.run(1, "compare", ".specgate/base.json", ".specgate/head.json", "--format=json")
    assert json.loads(again)["new"] == verdict["new"]


def test_the_gate_needs_no_standard_input(project):
    project.branch()
    command = ["sh", "-c", '"$0" gate --base main <&-', SPECGATE]
    assert subprocess.check_output(command, cwd=project.root, env=project.env).startswith(b"PASS")


def test_base_is_the_merge_base_and_not_the_targets_tip(project):
    project.branch()
    project.git("switch", "--quiet", "main")
    project.answer({"GET /a": WRONG})
    project.commit()
    project.git("switch", "--quiet", "change")
    project.answer({"GET /a": WRONG})
    assert operations(project.gate("blocked")["new"]) == ["GET /a"]


def test_the_change_that_adds_the_config_gets_a_true_verdict(empty):
    empty.add_service()
    empty.answer({"GET /a": WRONG})
    empty.branch()
    empty.configure(policy={"loosening": "report"})
    assert operations(empty.gate("pass")["pre_existing"]) == ["GET /a"]
    empty.answer({"GET /a": WRONG, "GET /b": WRONG})
    assert operations(empty.gate("blocked")["new"]) == ["GET /b"]


def test_where_base_has_no_spec_heads_judges_both(project):
    project.answer({"GET /a": WRONG})
    (project.root / "openapi.json").unlink()
    project.branch()
    project.write("openapi.json", spec())
    assert operations(project.gate("pass")["pre_existing"]) == ["GET /a"]


def test_each_side_runs_its_own_commands_after_a_rename(project):
    project.answer({"GET /a": WRONG})
    project.branch()
    project.git("mv", "service.py", "app.py")
    project.git("mv", "openapi.json", "api.json")
    project.configure(start=START.replace("service.py", "app.py"), spec="api.json")
    verdict = project.gate("pass")
    assert operations(verdict["pre_existing"]) == ["GET /a"]
    assert any("`start` changed" in note and "app.py" in note for note in verdict["notes"])
    project.answer({"GET /b": WRONG})
    assert operations(project.gate("blocked")["new"]) == ["GET /b"]


def test_a_broken_main_is_repaired_only_by_a_fully_green_change(project):
    project.edit("service.py", "import json", "import jsno")
    project.branch()
    project.edit("service.py", "import jsno", "import json")
    assert "went unchecked" in project.gate("pass")["notes"][0]
    project.answer({"GET /a": WRONG})
    assert "jsno" in project.gate("inconclusive")["inconclusive"][0]


def test_a_change_cannot_relax_its_own_gate(project):
    project.write("test_speed.py", SLOW_TEST)
    project.branch()
    project.configure(policy={"loosening": "report"})
    project.edit("test_speed.py", "200", "500")
    kinds = [(found["kind"], found["blocks"]) for found in project.gate("blocked")["loosenings"]]
    assert kinds == [("config_weakened", True), ("threshold_widened", True)]


def test_the_policy_is_that_of_the_targets_tip(project):
    project.write("test_speed.py", SLOW_TEST)
    project.branch()
    project.git("switch", "--quiet", "main")
    project.configure(policy={"loosening": "report"})
    project.commit()
    project.git("switch", "--quiet", "change")
    project.edit("test_speed.py", "200", "500")
    assert [found["blocks"] for found in project.gate("pass")["loosenings"]] == [False]


def test_switching_the_tests_off_is_a_loosening(project):
    project.branch()
    for config in ({"apis": [{"spec": "openapi.json"}]}, {"apis": []}):
        project.write("specgate.yaml", config)
        assert project.gate("blocked")["loosenings"][0]["kind"] == "config_weakened"
    (project.root / "specgate.yaml").unlink()
    assert project.gate("blocked")["loosenings"][0]["kind"] == "config_weakened"


def test_a_new_flake_blocks_and_is_not_shown_as_passed(project):
    """Head's service is faulty only the first time that it is started."""
    once = 'if mkdir "$TMPDIR/$SPECGATE_SIDE"; then cp first.json now.json; '
    once += "else cp answers.json now.json; fi"
    project.configure(reset=once, start=START.replace("answers.json", "now.json"))
    project.write("first.json", {"GET /a": [{}], "GET /b": [{}]})
    project.branch()
    project.write("first.json", {"GET /a": WRONG, "GET /b": [{}]})
    verdict = project.gate("blocked")
    assert (operations(verdict["flaky"]), verdict["new"]) == (["GET /a"], [])
    head = json.loads((project.root / ".specgate/head.json").read_text())
    assert [result["status"] for result in head["results"]] == ["flaky", "passed"]


def test_a_looser_spec_excuses_and_does_not_fix(project):
    project.answer({"GET /a": WRONG})
    project.branch()
    project.edit("openapi.json", '"type": "integer"', '"type": "string"')
    verdict = project.gate("pass")
    assert (operations(verdict["excused"]), verdict["fixed"]) == (["GET /a"], [])


def test_a_removed_operation_is_a_spec_change_and_not_vanished(project):
    project.branch()
    project.write("openapi.json", spec(paths={"/a": {"get": operation()}}))
    [change] = project.gate("pass")["spec_changes"]
    assert change["rule"] == "operation-removed" and change["breaking"]
    assert change["dropped_checks"] == ["GET /b :: required inputs"]


def test_a_base_that_runs_heads_files_is_no_evidence(project):
    project.configure(start=f"cd '{project.root}' && {START}")
    project.branch()
    project.answer({"GET /a": WRONG})
    assert "which is head's" in project.gate("inconclusive")["inconclusive"][0]


def test_a_base_whose_output_names_heads_files_is_no_evidence(project):
    project.env["INSTALLED_AT"] = str(project.root)
    project.configure(start=f'echo "loading $INSTALLED_AT/service.py"; {START}')
    project.branch()
    project.answer({"GET /a": WRONG})
    assert "service.py, which is head's" in project.gate("inconclusive")["inconclusive"][0]


def test_a_route_that_is_spelled_like_the_repositorys_folder_is_not_heads_file(project):
    project.env["ROUTE"] = str(project.root)
    project.configure(start=f'echo "GET $ROUTE HTTP/1.1"; {START}')
    project.branch()
    project.answer({"GET /a": WRONG})
    assert project.gate("blocked")["inconclusive"] == []


def test_an_inherited_search_path_leads_to_each_sides_own_code(project):
    (project.root / "src").mkdir()
    (project.root / "service.py").rename(project.root / "src/shop.py")
    project.configure(start=START.replace("service.py", "-m shop"))
    project.env["PYTHONPATH"] = str(project.root / "src")
    project.branch()
    project.edit("src/shop.py", '"status", 200', '"status", 202')
    assert operations(project.gate("blocked")["new"]) == ["GET /a", "GET /b"]
