"""The manual and --help are true: their commands run and print what is shown, their configs load,
and their links lead on."""

import re
import shutil
import subprocess
import sys

import pytest
import yaml
from project import ROOT, SPECGATE, Project, check_format
from transcript import MOCK_ADDRESS, Terminal, steps_in

README = ROOT / "README.md"
TUTORIAL = ROOT / "docs/tutorial.md"
KINDS = ROOT / "docs/reference/kinds.md"
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
KIND_SECTIONS = dict(re.findall(r"(?ms)^### `(\w+)`\n(.*?)(?=^##|\Z)", KINDS.read_text()))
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
echo Notes >notes.txt && git add notes.txt
"""


def for_each(pages):
    cases = [pytest.param(page, id=str(page.relative_to(ROOT))) for page in pages]
    return pytest.mark.parametrize("page", cases)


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
    """Types the commands that are shown without their output, and checks their exit codes."""

    def __init__(self, terminal, commands):
        self.terminal, self.commands = terminal, commands
        terminal.start_mock("openapi.yaml", "--stateful")
        terminal.real_values["127.0.0.1:8080"] = terminal.real_values[MOCK_ADDRESS]

    def check_synopsis(self, line):
        [text] = [text for name, text in self.commands.items() if f"specgate {name} " in line]
        assert set(re.findall(r"--[a-z-]+", line)) <= set(re.findall(r"--[a-z-]+", text)), line

    def type(self, line):
        if PLACEHOLDER.search(line.partition(" # ")[0]) and line.startswith("specgate"):
            self.check_synopsis(line)
        else:
            printed = self.terminal.type(line.replace("--port 4010", ""))
            account = f"{line}\n{printed}{self.terminal.errors()}"
            assert self.terminal.status == (1 if "--check" in line else 0), account


@pytest.fixture
def terminal(empty):
    with Terminal(empty) as terminal:
        yield terminal


@pytest.fixture
def reader(empty, terminal, stage, commands):
    shutil.copytree(stage, empty.root, dirs_exist_ok=True)
    empty.env.update(API_TOKEN="a-token", TOKEN="a-token", I="1", HOME=str(empty.root))
    return Reader(terminal, commands)


def test_the_tutorial_prints_what_it_shows(empty, terminal):
    shutil.copytree(ROOT / "examples/orders", empty.root / "examples/orders")
    terminal.follow(TUTORIAL.read_text())


@for_each(page for page in PAGES if blocks_of(page, "console") and page != TUTORIAL)
def test_a_page_prints_what_it_shows(example, terminal, page):
    terminal.follow(page.read_text())


@pytest.mark.parametrize("kind", KIND_SECTIONS)
def test_the_example_of_a_kind_is_reported_as_that_kind(empty, kind):
    shutil.copytree(ROOT / "examples/orders", empty.root, dirs_exist_ok=True)
    if kind == "red_test_rewritten":
        run = f'{sys.executable} -m pytest --junitxml="$REPORT_DIR/unit.xml"'
        empty.write("specgate.yaml", {"suites": [{"name": "unit", "run": run}]})
    elif kind not in ["config_weakened", "pending_added", "service_replaced"]:
        empty.write("specgate.yaml", "apis: [{spec: openapi.yaml}]")  # No service need run.
    edits = list(steps_in(KIND_SECTIONS[kind]))
    for edit in edits:
        if not (empty.root / edit.path).exists():
            empty.write(edit.path, edit.old)
    empty.branch()
    for edit in edits:
        edit.apply(empty.root)
    assert [loosening["kind"] for loosening in empty.gate("blocked")["loosenings"]] == [kind]


@for_each(page for page in PAGES if blocks_of(page, "sh"))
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


def test_each_command_has_a_page_that_shows_a_run(commands):
    for name in commands:
        page = ROOT / f"docs/reference/commands/{name.split()[0]}.md"
        assert f"specgate {name}" in "".join(blocks_of(page, "console")), name


def test_each_flag_is_in_the_manual(commands):
    manual = "".join(page.read_text() for page in PAGES if page.name != "CHANGELOG.md")
    for name, text in commands.items():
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


@for_each(PAGES)
def test_the_readme_lists_a_page_and_its_links_lead_somewhere(page):
    assert page == README or f"]({page.relative_to(ROOT)})" in README.read_text()
    prose = re.sub(r"(?s)```.*?```|<!--.*?-->|`[^`\n]*`", "", page.read_text())
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), (path, anchor)


@for_each([ROOT / "CONTRIBUTING.md", *ROOT.glob("docs/internals/*.md")])
def test_the_source_files_that_a_page_names_exist(page):
    paths = re.findall(r"`([a-z]+/[\w/-]*(?:\.(?:h|cpp|py|cmake|md))?)`", page.read_text())
    own = [path for path in paths if (ROOT / path.split("/")[0]).is_dir()]
    missing = [path for path in own if not (ROOT / path).exists()]
    assert [path for path in missing if not path.startswith("build/") and "LAYER" not in path] == []
