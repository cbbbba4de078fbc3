"""The gate without --base: on a laptop, and in each kind of CI job."""

import json
import re
from pathlib import Path

import pytest


def test_outside_ci_it_is_the_default_branch(job):
    job.project.git("switch", "--quiet", "change")
    job.assert_only_its_own_loosening_blocks()
    assert "the base is main, the default branch" in job.project.run(1, "gate")


def test_a_clone_knows_a_default_branch_of_any_name(job):
    job.project.git("branch", "--move", "main", "stable")
    job.project.git("switch", "--quiet", "change")
    assert "with --base" in job.project.run(2, "gate")
    job.project.git("switch", "--quiet", "stable")
    job.check_out("change")
    job.assert_only_its_own_loosening_blocks()


def test_a_clone_of_a_checkout_does_not_compare_a_branch_with_itself(job):
    job.project.git("switch", "--quiet", "change")
    job.check_out("change")
    job.project.git("switch", "--quiet", "change")
    job.assert_only_its_own_loosening_blocks()


@pytest.mark.parametrize("stale, fresh", [("origin", "upstream"), ("upstream", "origin")])
def test_of_a_fork_and_its_upstream_the_one_that_is_behind_is_passed_over(job, stale, fresh):
    job.check_out("merge")
    job.project.git("update-ref", f"refs/remotes/{stale}/main", job.fork_point)
    job.project.git("update-ref", f"refs/remotes/{fresh}/main", job.tip)
    job.assert_only_its_own_loosening_blocks()


@pytest.mark.parametrize(
    "event, checkout",
    [
        ("pull_request", ["merge"]),
        ("pull_request", ["merge", "--depth=2"]),
        ("pull_request", ["change"]),
        ("pull_request", ["change", "--single-branch"]),
        ("merge_group", ["merge"]),
        ("push", ["merge"]),
    ],
)
def test_on_github_it_comes_from_the_event(job, event, checkout):
    job.check_out(*checkout)
    job.on_github(event)
    job.assert_only_its_own_loosening_blocks()


def test_a_forks_branch_of_the_targets_name_is_not_taken_for_it(job):
    job.check_out("change")
    job.project.git("update-ref", "refs/remotes/origin/main", "HEAD")
    job.on_github("pull_request")
    job.assert_only_its_own_loosening_blocks()


def test_after_a_change_of_target_the_merge_into_the_old_one_is_not_trusted(job):
    job.check_out("merge", "--depth=2")
    job.on_github("pull_request")
    event = {**job.recorded_event("pull_request"), "changes": {"base": {"ref": {"from": "side"}}}}
    Path(job.project.env["GITHUB_EVENT_PATH"]).write_text(json.dumps(event))
    assert "the target branch main" in job.project.run(2, "gate")


def test_a_checkout_that_lacks_the_pull_request_is_no_pass(job):
    job.check_out("main")
    job.on_github("pull_request_target")
    assert "does not hold the pull request" in job.project.run(2, "gate")


@pytest.mark.parametrize("branch", ["change", "merge"])
def test_on_gitlab_it_comes_from_the_variables(job, branch):
    job.check_out(branch, "--single-branch")
    job.on_gitlab(CI_MERGE_REQUEST_TARGET_BRANCH_SHA=job.tip if branch == "merge" else "")
    job.assert_only_its_own_loosening_blocks()


def test_other_systems_name_the_target_too(job):
    job.project.git("branch", "release", "main")
    job.check_out("change")
    job.project.env["SYSTEM_PULLREQUEST_TARGETBRANCH"] = "refs/heads/release"
    assert "the base is origin/release" in job.project.run(1, "gate")


@pytest.mark.parametrize(
    "event, flags",
    [
        ("pull_request", []),
        ("merge_group", []),
        ("push", []),
        (None, []),
        (None, ["--base=origin/main"]),
        (None, ["--base=main"]),
        (None, ["--base=HEAD^1"]),
        (None, ["--base=origin/main", "--staged"]),
    ],
)
def test_a_shallow_clone_is_told_the_command_that_mends_it(job, event, flags):
    job.check_out("merge", "--depth=1")
    if event:
        job.on_github(event)
    output = job.project.run(2, "gate", *flags)
    assert ("fetch-depth: 0" in output) == bool(event)
    assert job.project.shell(re.search(r"run `(.*?)`", output)[1]).returncode == 0
    job.assert_only_its_own_loosening_blocks(*flags)
