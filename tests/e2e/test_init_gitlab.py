"""The job that `init` adds to a GitLab project leaves its other jobs gating merges."""

import json

import pytest
import yaml
from job_steps import SOURCE, VERSION

IN_REQUESTS = '$CI_PIPELINE_SOURCE == "merge_request_event"'
JOB = {"script": ["make"]}
FOR_REQUESTS = {"rules": [{"if": IN_REQUESTS}]}

# Each has the project's pipeline; then whether ours brings a workflow, and where its job runs.
PIPELINES = {
    "a job without rules": ({"lint": JOB}, True, "requests"),
    "a job for the default branch": (
        {"lint": JOB, "ship": {**JOB, "only": ["main"]},
         "tag": {**JOB, "rules": [{"if": "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH"},
                                  {"if": "$CI_COMMIT_TAG =~ /^v\\/\\d+/i && ($A != null || $B)"}]}},
        True, "requests"),
    "a job for all but tags": ({"lint": {**JOB, "except": ["tags"]}}, True, "requests"),
    "a workflow with requests": ({"workflow": FOR_REQUESTS, "lint": JOB}, False, "requests"),
    "a workflow without requests": (
        {"workflow": {"rules": [{"if": "$CI_COMMIT_BRANCH"}]}, "lint": JOB}, False, "branches"),
    "a workflow that refuses requests": (
        {"workflow": {"rules": [{"if": "$CI_MERGE_REQUEST_IID", "when": "never"},
                                {"when": "always"}]}, "lint": JOB}, False, "branches"),
    "only branches": ({"lint": {**JOB, "only": ["branches"]}}, False, "branches"),
    "only by a pattern": ({"lint": {**JOB, "only": {"refs": ["/^feat/"]}}}, False, "branches"),
    "only changes": ({"lint": {**JOB, "only": {"changes": ["src/*"]}}}, False, "branches"),
    "an inherited rule for pushes": (
        {".base": {**JOB, "rules": [{"if": "$CI_PIPELINE_SOURCE == 'push'"}]},
         "lint": {"extends": ".base"}}, False, "branches"),
    "requests beside branches": (
        {"lint": {**JOB, **FOR_REQUESTS}, "docs": {**JOB, "only": ["branches"]}},
        False, "requests"),
}


def add_job(project, pipeline, *flags):
    text = pipeline if isinstance(pipeline, str) else yaml.safe_dump(pipeline)
    project.write(".gitlab-ci.yml", text)
    project.branch()
    steps = json.loads(project.run(0, "init", "--ci=gitlab", "--format=json", *flags))["next"]
    return yaml.safe_load((project.root / ".gitlab/specgate.yml").read_text()), "\n".join(steps)


@pytest.mark.parametrize("name", PIPELINES)
def test_the_job_joins_the_pipeline_that_has_the_others(empty, name):
    pipeline, has_workflow, place = PIPELINES[name]
    ours, steps = add_job(empty, pipeline)
    assert ("workflow" in ours) == has_workflow
    assert (ours[".specgate"]["rules"] == FOR_REQUESTS["rules"]) == (place == "requests")
    assert ("runs in branch pipelines" in steps) == (place == "branches")
    assert "not understood" not in steps

    empty.write(".gitlab-ci.yml", yaml.safe_dump({"include": ".gitlab/specgate.yml", **pipeline}))
    empty.gate("pass")
    empty.commit()
    empty.edit(".gitlab/specgate.yml", "code-quality.json\n", "code-quality.json || true\n")
    empty.gate("blocked", base="HEAD")


def test_included_files_and_references_are_followed(empty):
    empty.write("ci/rules.yml", ".branches: {rules: [{if: $CI_COMMIT_BRANCH}]}")
    empty.write("ci/jobs.yml", "lint:\n  script: make\n  rules:\n  - !reference [.branches, rules]")
    assert "would lack lint" in add_job(empty, "include: [{local: /ci/*.yml}]")[1]


@pytest.mark.parametrize("pipeline", ["include: [{template: A.yml}]", "a: [", "a: {extends: a}"])
def test_what_cannot_be_read_is_left_for_a_person_to_check(empty, pipeline):
    assert "both the gate and your other jobs" in add_job(empty, pipeline)[1]


def test_the_job_takes_a_stage_that_the_project_has(empty):
    ours, _ = add_job(empty, {"stages": [".pre", "check", "ship"]})
    assert ours[".specgate"]["stage"] == "check"


@pytest.mark.parametrize("flags, source", [
    ([], SOURCE),
    (["--source=shop/specgate@main"], f"shop/specgate@v{VERSION}"),
    (["--source=shop/specgate@v9.8.7"], "shop/specgate@v9.8.7"),
])
def test_the_job_is_pinned_to_a_release(empty, flags, source):
    assert add_job(empty, {}, *flags)[0][".specgate"]["variables"]["SPECGATE_SOURCE"] == source


def test_in_a_branch_pipeline_the_job_comments_on_the_open_merge_request(job):
    job.check_out("change")
    job.on_gitlab(CI_COMMIT_BRANCH="change", CI_OPEN_MERGE_REQUESTS="5!7")
    job.project.env = {name: value for name, value in job.project.env.items()
                       if not name.startswith("CI_MERGE_REQUEST_")}
    job.assert_only_its_own_loosening_blocks("--comment")
    assert "BLOCKED" in job.board.comments[0]["body"]
