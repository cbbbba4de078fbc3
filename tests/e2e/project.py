"""A scratch project in which the built binary is run as a user would run it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SPECGATE = os.environ.get("SPECGATE", str(ROOT / "build" / "specgate"))
START = f"{sys.executable} service.py $PORT answers.json"

OBJECT = {"type": "object", "properties": {"n": {"type": "integer"}, "m": {"type": "integer"}}}
WRONG = [{"body": {"n": "one"}}]


def operation(**keys):
    return {"responses": {"200": {"content": {"application/json": {"schema": OBJECT}}}}, **keys}


def spec(**keys):
    paths = {"/a": {"get": operation()}, "/b": {"get": operation()}}
    return {"openapi": "3.0.3", "info": {"title": "Test", "version": "1"}, "paths": paths, **keys}


def check_format(document, name):
    schema = json.loads((ROOT / "schemas" / f"{name}.schema.json").read_text())
    jsonschema.validate(document, schema)
    return document


def operations(entries):
    return sorted({entry["operation"] for entry in entries})


def rules(verdict):
    return [change["rule"] for change in verdict["spec_changes"]]


def failures(record):
    return [result for result in record["results"] if result["status"] == "failed"]


def is_from_ci(variable):
    """The job that runs these tests must not be taken for the one under test."""
    return variable.startswith(("GITHUB_", "GH_", "GITLAB_", "CI_", "SPECGATE_TOKEN"))


class Project:
    timeout = 120  # Seconds for one command.

    def __init__(self, folder):
        self.root = folder / "my próject"
        self.scratch = folder / "scratch"
        self.log = folder / "requests.log"
        self.root.mkdir()
        self.scratch.mkdir()
        self.env = {
            **{name: value for name, value in os.environ.items() if not is_from_ci(name)},
            "TMPDIR": str(self.scratch),
            "REQUEST_LOG": str(self.log),
            "GIT_CONFIG_GLOBAL": os.devnull,
            "PYTHONDONTWRITEBYTECODE": "1",
        }

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1))

    def edit(self, name, old, new):
        text = (self.root / name).read_text()
        assert old in text
        self.write(name, text.replace(old, new, 1))

    def add_service(self, folder="."):
        self.write(f"{folder}/openapi.json", spec())
        self.answer({}, folder)
        shutil.copy(HERE / "scripted_service.py", self.root / folder / "service.py")

    def answer(self, script, folder="."):
        self.write(f"{folder}/answers.json", {"GET /a": [{}], "GET /b": [{}], **script})

    def configure(self, policy=None, **keys):
        api = {"spec": "openapi.json", "start": START, **keys}
        self.write("specgate.yaml", {"apis": [api], "policy": policy})

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        return subprocess.check_output(
            ["git", *identity, *arguments], cwd=self.root, env=self.env, text=True
        )

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", "Change")

    def branch(self):
        """Commits everything as main, and starts the pull request's branch."""
        self.git("init", "--quiet", "--initial-branch=main")
        self.commit()
        self.git("switch", "--quiet", "--create", "change")

    def spawn(self, *arguments, folder="."):
        return subprocess.Popen(
            [SPECGATE, *map(str, arguments)],
            cwd=self.root / folder,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def run(self, code, *arguments, folder="."):
        """Runs specgate, checks its exit code and that it cleaned up, and returns its output."""
        process = self.spawn(*arguments, folder=folder)
        output, self.errors = process.communicate(timeout=self.timeout)
        assert process.returncode == code, output + self.errors
        self.assert_nothing_left()
        return output

    def shell(self, script, **variables):
        """Runs a script in which `specgate` is the built binary. Its two streams are merged."""
        identity = {f"GIT_{who}_NAME": "test" for who in ["AUTHOR", "COMMITTER"]}
        path = f"{Path(SPECGATE).parent}:{self.env['PATH']}"
        return subprocess.run(
            ["bash", "-eo", "pipefail", "-c", script],
            cwd=self.root,
            env={**self.env, **identity, "EMAIL": "test@example.com", "PATH": path, **variables},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=120,
        )

    def test(self, code, *arguments, start=START, spec="openapi.json"):
        output = self.run(code, "test", spec, "--start", start, "--format=json", *arguments)
        return check_format(json.loads(output), "run-record")

    def gate(self, expected, *arguments, base="main", folder="."):
        code = ["pass", "blocked", "inconclusive"].index(expected)
        output = self.run(code, "gate", "--base", base, "--format=json", *arguments, folder=folder)
        verdict = check_format(json.loads(output), "verdict")
        assert verdict["verdict"] == expected
        return verdict

    def requests(self):
        lines = self.log.read_text().splitlines() if self.log.exists() else []
        return [json.loads(line) for line in lines]

    def assert_nothing_left(self):
        assert list(self.scratch.glob("specgate-*")) == []
        assert not (self.root / ".git" / "worktrees").exists()
        for process in Path("/proc").glob("[0-9]*"):
            try:
                folder = os.readlink(process / "cwd")
            except OSError:
                continue
            assert not folder.startswith((str(self.root), str(self.scratch))), f"{process} lives"
