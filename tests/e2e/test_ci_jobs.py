"""The action, the templates, and what a job shows on a pull request."""

import json
import re
import shutil
import subprocess

import pytest
import yaml
from ci_job import LOOSENING
from comment_board import TOKEN
from job_steps import ACTION, SOURCE, VERSION, run_action_step, template
from project import ROOT

WORKFLOW = ".github/workflows/specgate.yml"
PIN = f"@v{VERSION}\n"
STRANGER = {"user": {"type": "User"}, "author_association": "CONTRIBUTOR"}


def run_action(job, matrix="null", **inputs):
    """Runs the action's gate step. Gives its result and its outputs."""
    inputs["token"] = job.project.env.pop("GITHUB_TOKEN", TOKEN)
    outputs = job.summary.parent / "outputs"
    job.project.env.update(GITHUB_OUTPUT=str(outputs), RUNNER_TEMP=str(job.summary.parent))
    result = run_action_step(job.project, "gate", inputs, {"toJSON(matrix)": matrix})
    return result, dict(line.split("=", 1) for line in outputs.read_text().splitlines())


def outcomes_on(board):
    return [re.search("BLOCKED|PASS", comment["body"])[0] for comment in board.comments]


@pytest.fixture
def pull_request(job):
    job.check_out("merge")
    job.on_github("pull_request")
    return job


def test_the_action_blocks_annotates_summarises_and_comments(pull_request):
    result, outputs = run_action(pull_request)
    assert (result.returncode, outputs["verdict"]) == (1, "blocked")
    [annotation] = re.findall(r"(?m)^::.*", result.stdout)
    assert annotation.startswith("::error file=test_a.py,line=2,title=specgate%3A threshold_")
    summary = pull_request.summary.read_text()
    assert "BLOCKED" in summary and summary.strip() in pull_request.board.comments[0]["body"]
    with open(f"{outputs['reports']}/verdict.json") as file:
        assert json.load(file)["verdict"] == "blocked"
    assert TOKEN not in result.stdout + summary


def test_a_forks_read_only_token_costs_only_the_comment(pull_request):
    pull_request.board.is_read_only = True
    pull_request.project.edit(LOOSENING[0], LOOSENING[2], LOOSENING[1])
    result, outputs = run_action(pull_request)
    assert (result.returncode, outputs["verdict"]) == (0, "pass")
    assert "no comment is left" in result.stdout and "PASS" in pull_request.summary.read_text()


def test_a_merge_queue_gets_a_verdict_and_no_comment(job):
    job.check_out("merge")
    job.on_github("merge_group")
    assert run_action(job)[1]["verdict"] == "blocked" and job.board.comments == []


def test_a_files_name_cannot_end_its_annotation(job):
    name = "test_a,line=9::%0A.py"
    job.project.git("mv", "test_a.py", name)
    job.project.commit()
    job.project.edit(name, *LOOSENING[1:])
    job.on_github("push")
    job.project.run(1, "gate", "--base=HEAD", "--publish")
    assert "::error file=test_a%2Cline=9%3A%3A%250A.py,line=2," in job.project.errors


@pytest.mark.parametrize("platform", ["github", "gitlab"])
def test_one_comment_is_rewritten_in_place_and_a_strangers_copy_is_not(job, platform):
    job.check_out("change")
    job.on_github("pull_request") if platform == "github" else job.on_gitlab()
    for number in range(120):
        job.board.add(f"Remark {number}", **STRANGER)
    author = STRANGER if platform == "github" else {"user": {"type": "User"}}
    copy = job.board.add("<!-- specgate gate -->\nPASS", **author)
    job.project.run(1, "gate", "--comment")
    assert "BLOCKED" in job.board.comments[-1]["body"] and "BLOCKED" not in copy["body"]
    job.project.edit(LOOSENING[0], LOOSENING[2], LOOSENING[1])
    job.project.run(0, "gate", "--comment")
    assert len(job.board.comments) == 122 and "PASS" in job.board.comments[-1]["body"]


def test_gitlabs_job_fetches_the_target_and_writes_its_artifacts(job):
    jobs = template("gitlab.yml")
    (job.origin.parent / "orders.git").symlink_to(job.origin)
    job.check_out("change", "--single-branch")
    job.on_gitlab(CI_MERGE_REQUEST_PROJECT_URL=(job.origin.parent / "orders").as_uri())
    script = jobs[".specgate"]["before_script"] + jobs["specgate"]["script"]
    result = job.project.shell("\n".join(script))
    assert result.returncode == 1 and "the base is origin/main" in result.stdout
    artifacts = jobs["specgate"]["artifacts"]
    for path in [*artifacts["paths"], *artifacts["reports"].values()]:
        assert "test_a.py" in (job.project.root / path).read_text()
    assert "BLOCKED" in job.board.comments[0]["body"]


@pytest.mark.parametrize("platform, variable, first, second", [
    ("github", "GITHUB_JOB", "red", "blue"),
    ("github", "GITHUB_WORKFLOW_REF", "o/r/.github/workflows/a.yml@x", "o/r/.github/workflows/b@x"),
    ("github", "SPECGATE_JOB", "--> `@all` <b>", "--> `@all` <i>"),
    ("gitlab", "CI_JOB_NAME", "gate: [red]", "gate: [blue]"),
])
def test_two_jobs_keep_two_comments(job, platform, variable, first, second):
    job.check_out("change")
    job.on_github("pull_request") if platform == "github" else job.on_gitlab()
    for name, base, code in [(first, "main", 1), (second, "HEAD", 0), (first, "main", 1)]:
        job.project.env[variable] = name
        job.project.run(code, "gate", "--comment", "--base", base.replace("main", "origin/main"))
    assert outcomes_on(job.board) == ["BLOCKED", "PASS"]
    assert all(comment["body"].split("\n")[0].count(">") == 1 for comment in job.board.comments)


def test_a_job_keeps_a_comment_for_each_folder(pull_request):
    project = pull_request.project
    (project.root / "inner").mkdir()
    project.env["GITHUB_WORKSPACE"] = str(project.root)
    project.run(1, "gate", "--comment")
    project.run(0, "gate", "--comment", "--base=HEAD", folder="inner")
    assert outcomes_on(pull_request.board) == ["BLOCKED", "PASS"]


def test_the_action_keeps_a_comment_for_each_name_and_each_job_of_a_matrix(pull_request):
    run_action(pull_request, '{\n  "db": "red"\n}')
    run_action(pull_request, '{\n  "db": "red"\n}', name="other")
    run_action(pull_request, '{\n  "db": "blue"\n}')
    run_action(pull_request, '{\n  "db": "blue"\n}', base="HEAD")
    assert outcomes_on(pull_request.board) == ["BLOCKED", "BLOCKED", "PASS"]
    assert "From `specgate db: blue`." in pull_request.board.comments[-1]["body"]


@pytest.mark.parametrize("name", ["github.yml", "github-sharded.yml"])
def test_any_edit_of_a_pull_request_has_it_judged_again(name):
    """GitHub tells of a new target by `edited` alone, and takes a skipped job for a passed one."""
    workflow = template(name)
    assert {"edited", "labeled", "unlabeled"} <= set(workflow[True]["pull_request"]["types"])
    assert workflow["jobs"]["gate"].get("if", "${{ always() }}") == "${{ always() }}"


def test_actionlint_accepts_the_workflows_and_the_actions_steps(empty, tools):
    actionlint = shutil.which("actionlint", path=f"{tools}/conda/bin:{empty.env['PATH']}")
    if not actionlint:
        pytest.skip("actionlint is absent; ./dev test installs it where there is micromamba")
    empty.branch()
    empty.write("action/action.yml", (ROOT / "action.yml").read_text())
    for name in ["github.yml", "github-sharded.yml"]:
        text = (ROOT / "templates" / name).read_text()
        empty.write(f".github/workflows/{name}", text.replace(SOURCE, "./action"))
    release = ".github/workflows/release.yml"
    empty.write(release, (ROOT / release).read_text())
    # actionlint reads only a workflow's steps, so the action's are put into one.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    jobs = {"steps": {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}}
    workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": jobs}
    empty.write(".github/workflows/steps.yml", yaml.safe_dump(workflow))
    result = subprocess.run([actionlint], cwd=empty.root, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")


@pytest.mark.parametrize(
    "platform, path, old, new",
    [
        ("github", WORKFLOW, PIN, PIN + "        continue-on-error: true\n"),
        ("github", WORKFLOW, PIN, PIN + "        with: {install-only: true}\n"),
        ("github", WORKFLOW, SOURCE, "other/action@v1"),
        ("gitlab", ".gitlab/specgate.yml", "code-quality.json\n", "code-quality.json || true\n"),
    ],
)
def test_adding_a_job_passes_and_disarming_it_blocks(empty, platform, path, old, new):
    empty.branch()
    empty.run(0, "init", "--ci", platform)
    empty.gate("pass")
    empty.commit()
    empty.edit(path, old, new)
    loosenings = empty.gate("blocked", base="HEAD")["loosenings"]
    assert {(found["file"], found["kind"]) for found in loosenings} == {(path, "gate_dropped")}
