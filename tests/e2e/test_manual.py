"""The manual and --help are true: their commands run, their configs load, their links lead on."""

import re
import shlex
import shutil
import subprocess

import pytest
import yaml
from project import ROOT, SPECGATE, Project, check_format

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PLACEHOLDER = re.compile(r"\[[-A-Za-z]| (SPEC|FILE|DIR|OLD|BASE|REV|RANGE|DIGEST)\b")

# All that the commands take for granted, in a copy of the example. Its one branch is ahead of main.
STAGE = """
git tag v1.0 && git commit --quiet --allow-empty --message Later && git branch --force main
git update-ref refs/remotes/origin/main main && git commit --quiet --allow-empty --message Change
mkdir -p base-reports head-reports target/surefire-reports previous artifacts src/orders
echo '<testsuite><testcase name="a"/></testsuite>' |
  tee base-reports/a.xml head-reports/a.xml target/surefire-reports/a.xml
printf '#!/bin/sh\\nexec python3 service.py --port "$1"\\n' >serve && chmod +x serve
cp openapi.yaml old.yaml && cp openapi.yaml new.yaml
specgate generate mocks openapi.yaml --out mocks
specgate test --record base.json && cp base.json head.json
for share in 1 2 3 4; do specgate test --shard $share/4 --record shards/$share.json; done
specgate history export previous/a.db && cp previous/a.db artifacts
"""


def blocks_of(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text())


def help_of(command):
    return subprocess.check_output([SPECGATE, *command, "--help"], text=True)


def commands_below(group):
    listed = re.findall(r"(?m)^  (\w+)  ", help_of(group).partition("Subcommands:")[2])
    return [leaf for name in listed for leaf in commands_below([*group, name])] or [group]


@pytest.fixture(scope="module")
def commands():
    return {" ".join(command): help_of(command) for command in commands_below([])}


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("stage"))
    shutil.copytree(ROOT / "examples/orders", project.root, dirs_exist_ok=True)
    project.branch()
    result = project.shell(STAGE)
    assert result.returncode == 0, result.stdout
    return project.root


class Reader:
    """Types commands as they stand, but for the ports of the service and of the mock."""

    def __init__(self, project, commands):
        self.project, self.commands = project, commands
        self.servers = []
        self.addresses = {}
        project.env.update(API_TOKEN="a-token", TOKEN="a-token", I="1", HOME=str(project.root))
        self.addresses["127.0.0.1:8080"] = self.serve(["openapi.yaml", "--stateful"])

    def serve(self, arguments):
        self.servers.append(self.project.spawn("mock", *arguments, "--port=0", "--quiet"))
        return re.search(r"http://(\S+)", self.servers[-1].stdout.readline())[1]

    def check_synopsis(self, line):
        [text] = [text for name, text in self.commands.items() if f"specgate {name} " in line]
        assert set(re.findall(r"--[a-z-]+", line)) <= set(re.findall(r"--[a-z-]+", text)), line

    def type(self, line):
        for shown, real in self.addresses.items():
            line = line.replace(shown, real)
        if PLACEHOLDER.search(line.partition(" # ")[0]) and line.startswith("specgate"):
            self.check_synopsis(line)
        elif line.startswith("specgate mock"):
            words = shlex.split(line.replace("--port 4010", ""), comments=True)
            self.addresses["localhost:4010"] = self.serve(words[2:])
        else:
            result = self.project.shell(line)
            assert result.returncode == (1 if "--check" in line else 0), f"{line}\n{result.stdout}"


@pytest.fixture
def reader(empty, stage, commands):
    shutil.copytree(stage, empty.root, dirs_exist_ok=True)
    typist = Reader(empty, commands)
    yield typist
    for server in typist.servers:
        server.terminate()
        server.communicate()


@pytest.mark.parametrize("page", [p for p in PAGES if blocks_of(p, "sh")], ids=lambda p: p.name)
def test_the_commands_of_a_page_run(reader, page):
    for line in "".join(blocks_of(page, "sh")).replace("\\\n", "").splitlines():
        # These build and install specgate itself, as test_installation.py does.
        if not line.startswith(("./dev ", "sudo ")):
            reader.type(line)


def test_each_command_has_examples_that_run(reader, commands):
    for name, text in commands.items():
        examples = re.findall(r"(?m)^  (specgate .*)", text.partition("\nExample")[2])
        assert examples, name
        for example in examples:
            reader.type(example)


def test_each_command_and_flag_is_in_the_manual(commands):
    manual = "".join(page.read_text() for page in PAGES)
    for name, text in commands.items():
        assert f"specgate {name}" in manual
        assert [flag for flag in re.findall(r"--[a-z-]+", text) if flag not in manual] == [], name


def test_each_config_that_is_shown_is_valid():
    shown = [yaml.safe_load(block) for page in PAGES for block in blocks_of(page, "yaml")]
    configs = [config for config in shown if set(map(str, config)) & {"apis", "suites", "policy"}]
    assert configs
    for config in configs:
        check_format(config, "config")


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_readme_lists_a_page_and_its_links_lead_somewhere(page):
    assert page == PAGES[0] or f"](docs/{page.name})" in PAGES[0].read_text()
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), (path, anchor)
