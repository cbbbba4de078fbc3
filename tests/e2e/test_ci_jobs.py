"""The action, the templates, and what a job shows on a pull request."""

import json
import re
import shutil
import subprocess

import pytest
import yaml
from ci_job import LOOSENING
from comment_board import TOKEN
from project import ROOT, WRONG

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
WORKFLOW = ".github/workflows/specgate.yml"
STRANGER = {"user": {"type": "User"}, "author_association": "CONTRIBUTOR"}


def template(name):
    return yaml.safe_load((ROOT / "templates" / name).read_text())


def run_action(job):
    """Runs the action's gate step with the default inputs. Gives its result and its outputs."""
    inputs = {name: given["default"] for name, given in ACTION["inputs"].items()}
    inputs["token"] = job.project.env.pop("GITHUB_TOKEN", TOKEN)
    [step] = [step for step in ACTION["runs"]["steps"] if step.get("id") == "gate"]
    variables = {
        name: inputs[re.fullmatch(r"\$\{\{ inputs\.(\S+) }}", value)[1]]
        for name, value in step["env"].items()
    }
    outputs = job.summary.parent / "outputs"
    temporary = str(job.summary.parent)
    result = job.project.shell(
        step["run"], GITHUB_OUTPUT=str(outputs), RUNNER_TEMP=temporary, **variables
    )
    return result, dict(line.split("=", 1) for line in outputs.read_text().splitlines())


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


def test_the_sharded_workflow_names_the_one_new_failure(project):
    jobs = template("github-sharded.yml")["jobs"]
    project.answer({"GET /a": WRONG})
    project.branch()
    project.answer({"GET /a": WRONG, "GET /b": WRONG})
    project.commit()
    [run_shard] = [step["run"] for step in jobs["shard"]["steps"] if "env" in step]
    for side, branch in [("base", "main"), ("head", "change")]:
        project.git("switch", "--quiet", branch)
        for shard in jobs["shard"]["strategy"]["matrix"]["shard"]:
            result = project.shell(run_shard, SIDE=side, SHARD=str(shard))
            assert result.returncode == 0, result.stdout
    script = "\n".join(step["run"] for step in jobs["gate"]["steps"] if "run" in step)
    result = project.shell(script, BASE="HEAD^1")
    assert result.returncode == 1 and "1 new failure (1 pre-existing)" in result.stdout
    (project.root / ".specgate/shards/head-2.json").unlink()
    assert project.shell(script, BASE="HEAD^1").returncode == 2


def test_actionlint_accepts_the_workflows_and_the_actions_steps(empty, tools):
    actionlint = shutil.which("actionlint", path=f"{tools}/conda/bin:{empty.env['PATH']}")
    if not actionlint:
        pytest.skip("actionlint is absent; ./dev test installs it where there is micromamba")
    empty.branch()
    empty.write("action/action.yml", (ROOT / "action.yml").read_text())
    for name in ["github.yml", "github-sharded.yml"]:
        text = (ROOT / "templates" / name).read_text()
        empty.write(f".github/workflows/{name}", text.replace("YOUR_ORG/specgate@main", "./action"))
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
        ("github", WORKFLOW, "@main\n", "@main\n        continue-on-error: true\n"),
        ("github", WORKFLOW, "@main\n", "@main\n        with: {install-only: true}\n"),
        ("github", WORKFLOW, "YOUR_ORG/specgate@main", "other/action@v1"),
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
