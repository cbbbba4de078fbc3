"""A job in GitHub's merge queue answers for all that merges with it."""

import json

import pytest
from label_forge import TOKEN, LabelForge

CHECK = 'echo 1..2; echo "ok 1 - starts"; grep -q 5 total.txt || printf "not "; echo "ok 2 - total"'


class Queue:
    """Pull request 6 is ahead of pull request 7, whose job this is."""

    def __init__(self, project, forges):
        self.project, self.forges = project, forges
        forges[6].number = 6
        forges[7].others.append(forges[6])
        for number in forges:
            project.write(f"test_{number}.py", "def test_a():\n    assert latency() < 200\n")
        project.write("total.txt", "5")
        project.write("specgate.yaml", {"policy": {"reviewers": ["reviewer"]},
                                        "suites": [{"name": "unit", "run": CHECK}]})
        project.branch()
        project.git("update-ref", "refs/remotes/origin/main", "main")

    def commit_of(self, revision):
        return self.project.git("rev-parse", revision).strip()

    def add(self, number, path, old, new):
        tip = self.commit_of("HEAD")
        self.project.git("switch", "--quiet", "--detach", "main")
        self.project.edit(path, old, new)
        self.project.commit()
        head = self.commit_of("HEAD")
        self.forges[number].push(head, self.commit_of("main"))
        self.project.git("switch", "--quiet", "--detach", tip)
        self.project.git("merge", "--quiet", "--no-ff", "--no-edit", head)
        branch = f"gh-readonly-queue/main/pr-{number}-{tip}"
        self.project.git("update-ref", f"refs/remotes/origin/{branch}", "HEAD")
        event = self.project.scratch / "event.json"
        event.write_text(json.dumps({"merge_group": {
            "base_ref": "refs/heads/main", "base_sha": tip, "head_ref": f"refs/heads/{branch}"}}))
        self.project.env.update(
            GITHUB_ACTIONS="true", GITHUB_TOKEN=TOKEN, GITHUB_API_URL=self.forges[7].url,
            GITHUB_REPOSITORY="shop/orders", GITHUB_EVENT_PATH=str(event))
        return f"refs/remotes/origin/{branch}"

    def loosen(self, number):
        return self.add(number, f"test_{number}.py", "200", "500")

    def add_harmless(self, number):
        return self.add(number, f"test_{number}.py", "def", "import os\n\n\ndef")


@pytest.fixture
def queue(empty):
    with LabelForge() as first, LabelForge() as second:
        yield Queue(empty, {6: first, 7: second})


def test_a_failure_of_an_entry_ahead_is_new_until_that_is_merged(queue):
    ahead = queue.add(6, "total.txt", "5", "6")
    queue.add_harmless(7)
    assert "1 new failure" in queue.project.run(1, "gate")
    queue.project.git("update-ref", "refs/remotes/origin/main", ahead)
    assert "1 pre-existing" in queue.project.run(0, "gate")


def test_a_clone_without_the_target_is_no_pass(queue):
    queue.add(6, "total.txt", "5", "6")
    queue.add_harmless(7)
    for ref in "refs/remotes/origin/main", "refs/heads/main":
        queue.project.git("update-ref", "-d", ref)
    assert "lacks the target branch main" in queue.project.run(2, "gate")


@pytest.mark.parametrize("first, second", [(6, 7), (7, 6)])
def test_each_entry_needs_its_own_label(queue, first, second):
    queue.loosen(6)
    queue.loosen(7)
    queue.forges[first].label("reviewer")
    assert f"in pull request {second}, the label" in queue.project.run(1, "gate")
    queue.forges[second].label("reviewer")
    queue.project.run(0, "gate")


def test_a_harmless_entry_needs_no_label_behind_an_approved_one(queue):
    queue.loosen(6)
    queue.add_harmless(7)
    queue.forges[6].label("reviewer")
    queue.project.run(0, "gate")


def test_an_entry_whose_branch_is_gone_is_approved_only_by_being_merged(queue):
    ahead = queue.loosen(6)
    queue.add_harmless(7)
    queue.forges[7].label("reviewer")
    commit = queue.commit_of(ahead)
    queue.project.git("update-ref", "-d", ahead)
    assert "the clone lacks its branch" in queue.project.run(1, "gate")
    queue.project.git("update-ref", "refs/remotes/origin/main", commit)
    queue.project.gate("pass", base=queue.commit_of("main"))
