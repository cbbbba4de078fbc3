"""The sharded templates, run step by step on each platform."""

import json

import pytest
from job_steps import template, variables_of
from label_forge import TOKEN, LabelForge
from project import START, WRONG, spec


class ShardedPipeline:
    """Of a pull request. On main, GET /a is wrong already."""

    def __init__(self, project, forge, platform):
        self.project, self.forge, self.platform = project, forge, platform
        project.configure({"reviewers": ["reviewer"]}, start=f"test -z \"$NO_SERVICE\" && {START}")
        project.answer({"GET /a": WRONG})
        project.write("test_a.py", "def test_a():\n    assert latency() < 200\n")
        project.branch()
        project.git("update-ref", "refs/remotes/origin/main", "main")
        self.values = {"github.token": TOKEN,
                       "github.event.merge_group.base_ref || github.base_ref": "main"}

    def push(self):
        self.project.commit()
        head, base = self.project.git("rev-parse", "HEAD", "main").split()
        self.forge.push(head, base)
        event = self.project.scratch / "event.json"
        event.write_text(json.dumps({"pull_request": {"number": 7, "head": {"sha": head}}}))
        self.project.env.update({
            "github": {"GITHUB_ACTIONS": "true", "GITHUB_API_URL": self.forge.url,
                       "GITHUB_REPOSITORY": "shop/orders", "GITHUB_EVENT_PATH": str(event),
                       "GITHUB_OUTPUT": str(self.project.scratch / "output")},
            "gitlab": {"GITLAB_CI": "true", "GITLAB_TOKEN": TOKEN, "CI_API_V4_URL": self.forge.url,
                       "CI_MERGE_REQUEST_PROJECT_ID": "5", "CI_MERGE_REQUEST_IID": "7",
                       "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main", "CI_COMMIT_SHA": head},
        }[self.platform])
        self.run_shards()

    def run_job(self, name, **variables):
        """Gives the result of its last step."""
        self.project.git("switch", "--quiet", "change")
        if self.platform == "gitlab":
            job = template("gitlab-sharded.yml")["specgate" if name == "gate" else "specgate-shard"]
            return self.project.shell("\n".join(job["script"]), **variables)
        side = variables.get("SIDE")
        values = {**self.values, "matrix.side": side, "matrix.shard": variables.get("SHARD")}
        for step in template("github-sharded.yml")["jobs"][name]["steps"]:
            if "run" in step and step.get("if") in (None, f"matrix.side == '{side}'"):
                variables.update(variables_of(step, values))
                result = self.project.shell(step["run"], **variables)
        return result

    def run_shards(self):
        if self.platform == "github":
            assert self.run_job("base").returncode == 0
            output = (self.project.scratch / "output").read_text()
            self.values["needs.base.outputs.commit"] = output.split("commit=")[-1].strip()
        for side in "base", "head":
            for shard in "1234":
                result = self.run_job("shard", SIDE=side, SHARD=shard)
                assert result.returncode == 0, result.stdout

    def gate(self, code):
        result = self.run_job("gate", NO_SERVICE="1")
        assert result.returncode == code, result.stdout
        return result.stdout


@pytest.fixture(params=["github", "gitlab"])
def pipeline(project, request):
    with LabelForge() as forge:
        yield ShardedPipeline(project, forge, request.param)


def test_the_one_new_failure_is_named_and_a_missing_shard_is_no_pass(pipeline):
    pipeline.project.answer({"GET /a": WRONG, "GET /b": WRONG})
    pipeline.push()
    pipeline.forge.label("reviewer")
    assert "1 new failure; 2 checks ran (1 pre-existing)" in pipeline.gate(1)
    (pipeline.project.root / ".specgate/shards/head/2.json").unlink()
    assert "shard" in pipeline.gate(2)


def test_a_label_approves_a_loosening(pipeline):
    pipeline.project.edit("test_a.py", "200", "500")
    pipeline.push()
    assert "is not set" in pipeline.gate(1)
    pipeline.forge.label("reviewer")
    assert "reviewer set the label" in pipeline.gate(0)


def test_a_record_of_anything_but_head_is_refused(project):
    project.branch()
    project.run(0, "test", "--record=.specgate/base.json")
    project.write("notes.txt", "words")

    def refusal(record):
        return project.gate("inconclusive", f"--head-record=.specgate/{record}")["inconclusive"][0]

    assert "a working tree that has changes" in refusal("base.json")
    project.commit()
    assert "is not of head" in refusal("base.json")
    project.write(".specgate/other.json", spec(info={"title": "Other", "version": "2"}))
    project.run(0, "test", ".specgate/other.json", "--start", START, "--record=.specgate/r.json")
    assert "head's spec" in refusal("r.json")
