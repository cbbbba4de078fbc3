"""Approval by a label, asked of a stand-in for GitHub and GitLab."""

import json

import pytest
from label_forge import GITHUB, LABEL, TOKEN, LabelForge

TESTS = "def test_a():\n    assert latency() < 200\n\n\ndef test_b():\n    assert size() < 10\n"
POLICY = {"reviewers": ["@Reviewer", "author"]}
on_github = pytest.mark.parametrize("pull", ["github"], indirect=True)


class PullRequest:
    """It starts with one loosening, which is pushed."""

    def __init__(self, project, forge, platform):
        self.project, self.forge, self.platform = project, forge, platform
        project.write("test_a.py", TESTS)
        project.write("specgate.yaml", {"policy": POLICY})
        project.branch()
        self.push("200", "500")

    def commit_of(self, revision):
        return self.project.git("rev-parse", revision).strip()

    def push(self, old, new, **how):
        self.project.edit("test_a.py", old, new)
        self.project.commit()
        self.forge.push(self.commit_of("HEAD"), self.commit_of("main"), **how)

    def start_job(self, **event):
        head = self.commit_of("HEAD")
        if self.platform == "gitlab":
            self.project.env.update(
                GITLAB_CI="true", GITLAB_TOKEN=TOKEN, CI_API_V4_URL=self.forge.url,
                CI_MERGE_REQUEST_PROJECT_ID="5", CI_MERGE_REQUEST_IID="7", CI_COMMIT_SHA=head,
            )
            return
        time = self.forge.now.strftime("%Y-%m-%dT%H:%M:%SZ")
        pull_request = {"number": 7, "head": {"sha": head}, "updated_at": time}
        path = self.project.scratch / "event.json"
        path.write_text(json.dumps({"pull_request": pull_request, **event}))
        self.project.env.update(
            GITHUB_ACTIONS="true", GITHUB_TOKEN=TOKEN, GITHUB_API_URL=self.forge.url,
            GITHUB_REPOSITORY="shop/orders", GITHUB_EVENT_PATH=str(path),
        )

    def assert_approved(self, **event):
        self.start_job(**event)
        verdict = self.project.gate("pass")
        assert verdict["approval"]["approved_by"] == "reviewer"
        assert {found["excuse"] for found in verdict["loosenings"]} == {"approval"}

    def refusal(self, *flags, **event):
        self.start_job(**event)
        return self.project.gate("blocked", *flags)["approval"]["reason"]


@pytest.fixture(params=["github", "gitlab"])
def pull(empty, request):
    with LabelForge() as forge:
        yield PullRequest(empty, forge, request.param)


def set_by(user):
    return {"action": "labeled", "label": {"name": LABEL}, "sender": {"login": user}}


def test_a_reviewers_label_approves_while_it_is_set(pull):
    pull.forge.label("reviewer", "other")
    assert "is not set" in pull.refusal()
    pull.forge.label("reviewer")
    pull.assert_approved()
    pull.forge.label("author", remove=True)
    assert "is not set" in pull.refusal()


def test_the_author_and_the_unlisted_cannot_approve(pull):
    for user, reason in [("Author", "is the author"), ("visitor", "is not among")]:
        pull.forge.label("reviewer")
        pull.forge.label(user, remove=True)
        pull.forge.label(user)
        assert reason in pull.refusal(**set_by("reviewer"))


def test_the_reviewers_and_the_label_are_the_targets(pull):
    policy = {"reviewers": ["visitor"], "approval_label": "ok"}
    pull.project.write("specgate.yaml", {"policy": policy})
    pull.push("size", "size")
    pull.forge.label("visitor", "ok")
    assert "`test-reviewer` is not set" in pull.refusal()
    pull.project.git("branch", "--force", "main")
    pull.push("500", "600")
    pull.forge.label("visitor", "ok")
    pull.start_job()
    pull.project.gate("pass")


@pytest.mark.parametrize("edit", [("500", "501"), ("10", "99")])
def test_a_later_finding_needs_the_label_again(pull, edit):
    pull.forge.label("reviewer")
    pull.push(*edit)
    assert "set it again" in pull.refusal()
    pull.forge.label("reviewer", remove=True)
    pull.forge.label("reviewer")
    pull.assert_approved()


def test_a_push_that_adds_no_finding_keeps_the_approval(pull):
    pull.push("10", "99")
    pull.forge.label("reviewer")
    pull.push("def test_a", "import os\n\n\ndef test_a")
    pull.push("99", "10")
    pull.assert_approved()


def test_a_finding_that_was_away_when_the_label_was_set_is_not_approved(pull):
    pull.push("500", "201", starts_run=False)
    pull.forge.label("reviewer")
    pull.push("201", "500")
    assert "set it again" in pull.refusal()


def test_an_older_commit_that_is_pushed_again_is_not_approved(pull):
    older = pull.commit_of("HEAD")
    pull.push("500", "201", starts_run=False)
    pull.forge.label("reviewer")
    pull.project.git("reset", "--quiet", "--hard", older)
    pull.forge.push(older, pull.commit_of("main"), forced=True)
    assert "set it again" in pull.refusal()


def test_another_target_voids_the_approval(pull):
    first = pull.commit_of("HEAD")
    pull.push("10", "99")
    pull.forge.push(pull.forge.head, first)
    pull.forge.label("reviewer")
    pull.forge.happen("base_ref_changed")
    pull.forge.push(pull.forge.head, pull.commit_of("main"))
    assert "set it again" in pull.refusal()


@pytest.mark.parametrize("event", ["base_ref_changed", "automatic_base_change_succeeded"])
def test_another_target_with_the_same_merge_base_voids_the_approval(pull, event):
    pull.forge.label("reviewer")
    pull.forge.happen(event)
    pull.forge.push(pull.forge.head, pull.commit_of("main"))
    assert "set it again" in pull.refusal()
    pull.forge.label("reviewer")
    pull.assert_approved()


def test_a_job_for_an_older_target_is_not_approved(pull):
    pull.project.env.update(GITHUB_BASE_REF="side", CI_MERGE_REQUEST_TARGET_BRANCH_NAME="side")
    pull.forge.label("reviewer")
    assert "no longer the target" in pull.refusal()


def test_a_job_for_an_older_commit_or_with_edits_of_its_own_is_not_approved(pull):
    pull.forge.label("reviewer")
    pull.project.edit("test_a.py", "10", "99")
    assert "the job has changed test_a.py" in pull.refusal()
    pull.project.commit()
    assert "latest commit" in pull.refusal()


def test_the_flag_does_not_count_in_a_pull_request(pull):
    digest = pull.project.gate("blocked")["approval"]["digest"]
    assert "--approve does not count" in pull.refusal("--approve", digest)


def test_every_page_of_events_is_read(pull):
    pull.forge.label("reviewer")
    for _ in range(120):
        pull.forge.label("author", "other")
    pull.forge.label("visitor")
    assert "visitor set the label" in pull.refusal()


def test_a_forge_that_refuses_leaves_the_findings_blocking(pull):
    pull.forge.label("reviewer")
    pull.start_job()
    pull.project.env["SPECGATE_TOKEN"] = "expired-secret"
    text = pull.project.run(1, "gate", "--base=main")
    assert "with 401" in text and "expired-secret" not in text


@on_github
def test_the_job_that_the_label_starts_needs_no_list_of_runs(pull):
    pull.forge.forbidden.add(f"{GITHUB}/actions/runs")
    pull.forge.label("reviewer")
    pull.assert_approved(**set_by("reviewer"))
    assert "actions/runs with 403" in pull.refusal()


@on_github
def test_a_run_of_a_forks_branch_of_the_same_name_proves_nothing(pull):
    pull.forge.runs[0]["head_repository"]["id"] = 2
    pull.forge.label("reviewer")
    assert "before any workflow ran" in pull.refusal()


@on_github
def test_the_approval_holds_in_a_merge_queue(pull):
    queued = {"head_ref": "refs/heads/gh-readonly-queue/main/pr-7-0123abcd"}
    assert "is not set" in pull.refusal(pull_request=None, merge_group=queued)
    pull.forge.label("reviewer")
    pull.assert_approved(pull_request=None, merge_group=queued)
