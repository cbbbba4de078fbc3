"""specgate audit, on real git histories."""

import json
import os

import pytest
from project import check_format, spec

TEST = """def test_a(client):
    response = client.get("/a")
    assert response.status_code == 200
    assert response.elapsed.total_seconds() < 0.2
"""


@pytest.fixture
def history(empty):
    empty.write("tests/test_a.py", TEST)
    empty.branch()
    return empty


def loosen(project):
    project.edit("tests/test_a.py", "0.2", "0.5")
    project.commit()


def audit(project, code, *arguments, folder="."):
    output = project.run(code, "audit", "--format=json", *arguments, folder=folder)
    return check_format(json.loads(output), "audit")["commits"]


def kinds(commits):
    return [[found["kind"] for found in commit["loosenings"]] for commit in commits]


def merge(project, branch, *flags):
    project.git("merge", "--quiet", "--no-ff", "--no-edit", *flags, branch)


def test_each_commit_has_its_own_loosenings_and_counts(history):
    loosen(history)
    history.edit("tests/test_a.py", "    assert response.status_code == 200\n", "")
    history.commit()
    commits = audit(history, 1)
    assert kinds(commits) == [["assertion_removed"], ["threshold_widened"], []]
    assert [commit["commit"] for commit in commits] == history.git("rev-list", "HEAD").split()
    assert commits[2]["parents"] == []


def test_five_commits_are_the_default_and_a_range_has_no_limit(history):
    loosen(history)
    for _ in range(6):
        history.commit()
    assert len(audit(history, 0)) == 5
    assert len(audit(history, 0, "change")) == 5
    assert len(audit(history, 1, "-n", 7)) == 7
    assert len(audit(history, 1, "main..change")) == 7
    assert len(audit(history, 0, "main..change", "-n", 2)) == 2
    assert kinds(audit(history, 1, "HEAD~6^!")) == [["threshold_widened"]]
    assert audit(history, 0, "HEAD..HEAD") == []


def test_the_spec_of_each_commit_covers_its_loosening(history):
    for budget, bound in [(200, "0.2"), (500, "0.5"), (500, "0.9")]:
        document = spec()
        document["paths"]["/a"]["get"]["x-max-latency-ms"] = budget
        history.write("api/openapi.json", document)
        history.write("tests/test_a.py", TEST.replace("0.2", bound))
        history.commit()
    last, covered = (commit["loosenings"][0] for commit in audit(history, 1)[:2])
    assert (last["covered"], covered["covered"]) == (False, True)
    assert "from 200 to 500" in covered["cover"]
    audit(history, 0, "HEAD~1")


def test_a_spec_behind_a_link_is_read_anew_when_it_changes(history):
    history.write("specgate.yaml", {"apis": [{"spec": "openapi.json"}]})
    os.symlink("api/openapi.json", history.root / "openapi.json")
    for budget, bound in [(200, "0.2"), (500, "0.5")]:
        document = spec()
        document["paths"]["/a"]["get"]["x-max-latency-ms"] = budget
        history.write("api/openapi.json", document)
        history.write("tests/test_a.py", TEST.replace("0.2", bound))
        history.commit()
    assert audit(history, 0, "-n", 1)[0]["loosenings"][0]["covered"]


def test_a_merged_loosening_is_reported_once(history):
    loosen(history)
    history.git("switch", "--quiet", "main")
    history.write("tests/test_a.py", "import os\n\n\n" + TEST)
    history.commit()
    merge(history, "change")
    commits = audit(history, 1)
    assert sum(kinds(commits), []) == ["threshold_widened"] and not commits[0]["loosenings"]
    assert kinds(audit(history, 1, "--first-parent")) == [["threshold_widened"], [], []]
    assert kinds(audit(history, 1, "-n", 1)) == [["threshold_widened"]]


def test_a_merge_answers_for_its_own_edits(history):
    history.commit()
    history.git("switch", "--quiet", "main")
    merge(history, "change", "--no-commit")
    loosen(history)
    assert kinds(audit(history, 1)) == [["threshold_widened"], [], []]


def test_a_shallow_clones_oldest_commit_is_inconclusive(history):
    loosen(history)
    history.commit()
    history.git("clone", "--quiet", "--depth=2", history.root.as_uri(), "shallow")
    assert "too shallow" in audit(history, 2, folder="shallow")[1]["inconclusive"][0]
    audit(history, 0, "-n", 1, folder="shallow")


@pytest.mark.parametrize("folder", ["bare.git", "bare.git/refs", "tests", ".git"])
def test_it_runs_anywhere_in_a_repository(history, folder):
    loosen(history)
    history.git("clone", "--quiet", "--bare", ".", "bare.git")
    assert audit(history, 1, folder=folder)[0]["loosenings"][0]["file"] == "tests/test_a.py"


def test_submodules_links_odd_names_and_broken_files_do_not_stop_it(history):
    history.write("tests/test_line\nbreak é.py", TEST.replace("/a", "/b"))
    history.write("specgate.yaml", "apis: [")
    history.write("openapi.yaml", "openapi: 3.0.3\npaths: {a: [")
    os.symlink("nowhere", history.root / "tests/test_link.py")
    history.commit()
    history.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},tests/test_sub.py")
    history.edit("tests/test_line\nbreak é.py", "0.2", "0.5")
    history.git("commit", "--quiet", "--message=Edit", "--include", "tests/test_line*")
    assert kinds(audit(history, 1))[0] == ["threshold_widened"]


def test_a_file_that_the_clone_lacks_is_not_taken_for_deleted(history):
    loosen(history)
    blob = history.git("rev-parse", "HEAD:tests/test_a.py").strip()
    (history.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert "lacks" in audit(history, 2)[0]["inconclusive"][0]


def test_a_weaker_config_is_found(history):
    for policy in ["block", "report"]:
        history.write("specgate.yaml", {"policy": {"loosening": policy}})
        history.commit()
    assert kinds(audit(history, 1))[0] == ["config_weakened"]


def test_people_see_the_lines_and_a_subject_stays_text(history):
    history.edit("tests/test_a.py", "0.2", "0.5")
    history.git("commit", "--quiet", "--all", "--message=`@all` \x1b[31m<b>")
    text = history.run(1, "audit")
    assert text.startswith("LOOSENED  1 loosening in 1 of 2 commits") and "\x1b" not in text
    assert "+ assert response.elapsed.total_seconds() < 0.5" in text
    assert "`@all` \\x1b[31m<b> ``" in history.run(1, "audit", "--format=markdown")


@pytest.mark.parametrize("arguments", [["nowhere..HEAD"], ["--", "--all"], ["-n", "0"]])
def test_a_bad_range_is_refused(history, arguments):
    assert history.run(2, "audit", *arguments) == ""


def test_it_needs_a_repository_with_a_commit(empty):
    empty.env["GIT_CEILING_DIRECTORIES"] = str(empty.root.parent)
    empty.run(2, "audit")
    assert "needs a git repository" in empty.errors
    empty.git("init", "--quiet")
    empty.run(2, "audit")
    assert "no commits yet" in empty.errors
