"""A project's checkout as GitHub or GitLab would make it, with that platform's variables."""

import json

from comment_board import TOKEN

LOOSENING = ("test_a.py", "< 200", "< 500")


class Job:
    """`project` stands for the repository on the platform, where main and `change` have parted."""

    def __init__(self, project, board, tools):
        self.project, self.board, self.origin = project, board, project.root
        self.examples = tools / "node_modules/@octokit/webhooks-examples/api.github.com/index.json"
        self.summary = project.root.parent / "summary.md"
        project.write("test_a.py", "def test_a():\n    assert latency() < 200\n")
        project.write("test_b.py", "def test_b():\n    assert size() < 10\n")
        project.branch()
        self.fork_point = self.commit_of("HEAD")
        project.edit(*LOOSENING)
        project.commit()
        self.head = self.commit_of("HEAD")

        # With a wrong base, this shows up as the pull request's.
        project.git("switch", "--quiet", "main")
        project.edit("test_b.py", "10", "99")
        project.commit()
        self.tip = self.commit_of("HEAD")
        project.git("switch", "--quiet", "--create", "merge")
        project.git("merge", "--quiet", "--no-ff", "--no-edit", "change")
        project.git("switch", "--quiet", "main")

    def commit_of(self, revision):
        return self.project.git("rev-parse", revision).strip()

    def check_out(self, branch, *flags):
        clone = self.origin.parent / "clone"
        self.project.git("clone", "-q", f"--branch={branch}", *flags, self.origin.as_uri(), clone)
        self.project.root = clone
        self.project.git("checkout", "--quiet", "--detach")

    def recorded_event(self, name):
        """One that GitHub once sent, with this repository's commits."""
        [kind] = [kind for kind in json.loads(self.examples.read_text()) if kind["name"] == name]
        event = kind["examples"][0]
        event["repository"]["default_branch"] = "main"
        if name == "pull_request":
            event["action"], event["number"], event[name]["number"] = "synchronize", 7, 7
            event[name]["base"].update(ref="main", sha=self.fork_point)
            event[name]["head"].update(sha=self.head)
        elif name == "merge_group":
            event[name].update(base_sha=self.tip)
        else:
            event.update(ref="refs/heads/main", before=self.tip)
        return event

    def on_github(self, name):
        path = self.origin.parent / "event.json"
        path.write_text(json.dumps(self.recorded_event(name.removesuffix("_target"))))
        self.project.env.update(
            GITHUB_ACTIONS="true",
            GITHUB_API_URL=self.board.url,
            GITHUB_BASE_REF="main" if name.startswith("pull_request") else "",
            GITHUB_EVENT_NAME=name,
            GITHUB_EVENT_PATH=str(path),
            GITHUB_REPOSITORY="shop/orders",
            GITHUB_STEP_SUMMARY=str(self.summary),
            GITHUB_TOKEN=TOKEN,
        )

    def on_gitlab(self, **variables):
        self.project.env.update(
            GITLAB_CI="true",
            GITLAB_TOKEN=TOKEN,
            CI_API_V4_URL=self.board.url,
            CI_COMMIT_SHA=self.commit_of("HEAD"),
            CI_DEFAULT_BRANCH="main",
            CI_MERGE_REQUEST_DIFF_BASE_SHA=self.fork_point,
            CI_MERGE_REQUEST_IID="7",
            CI_MERGE_REQUEST_PROJECT_ID="5",
            CI_MERGE_REQUEST_TARGET_BRANCH_NAME="main",
            **variables,
        )

    def assert_only_its_own_loosening_blocks(self, *flags):
        verdict = json.loads(self.project.run(1, "gate", "--format=json", *flags))
        assert [found["file"] for found in verdict["loosenings"]] == ["test_a.py"]
