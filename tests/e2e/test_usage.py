"""The completion scripts work in their shells, and `man` shows the manual page."""

import re
import shlex
import subprocess

import pexpect
import pytest
from project import SPECGATE

SHELLS = {
    "bash": ("bash --norc", "source <(specgate completion bash)"),
    "zsh": ("zsh -f", "autoload compinit; compinit -uD; source <(specgate completion zsh)"),
    "zsh, from fpath": ("zsh -f", "mkdir ~/f; specgate completion zsh >~/f/_specgate; "
                                  "fpath+=(~/f); autoload compinit; compinit -uD"),
    "fish": ("fish --no-config", "specgate completion fish | source"),
}
# Once the script is loaded, `specgate` only shows the words that it was given.
SHOW_WORDS = {"fish": "function specgate; printf '<%s>' $argv END; end"}
SHOW_WORDS_IN_SH = "specgate() { printf '<%s>' \"$@\" END; }"

COMPLETIONS = [
    ("ga", "gate"),
    ("--vers", "--version"),
    ("generate mo", "generate mocks"),
    ("history pr\t--k", "history prune --keep"),
    ("gate --sta", "gate --staged"),
    ("gate --staged --no-r", "gate --staged --no-reuse"),
    ("gate --format sa", "gate --format sarif"),
    ("gate --format=sa", "gate --format=sarif"),
    ("backlog --format ma", "backlog --format markdown"),
    ("init --format sa", "init --format sa"),
    ("init --ci gitl", "init --ci gitlab"),
    ("completion z", "completion zsh"),
    ("gate --report ju\tord", "gate --report junit=orders.yaml"),
    ("mock ord", "mock orders.yaml"),
    ("mock --stateful ord", "mock --stateful orders.yaml"),
    ("mock --port ord", "mock --port ord"),
    ("mock --fixtures fi\t", "mock --fixtures fixtures/nested"),
    ("diff orders.yaml two", "diff orders.yaml 'two words.yaml'"),
    ("record -o ord", "record -o orders.yaml"),
    ("test --config=ord", "test --config=orders.yaml"),
    ("test --only mock --shar", "test --only mock --shard"),
    ("generate tests --out fi\t", "generate tests --out fixtures/nested"),
]


def output_of(*command, **options):
    return subprocess.check_output(command, text=True, stderr=subprocess.STDOUT, **options)


def words_after_tab(terminal, typed):
    """Some shells end a folder with "/", and a flag with "="."""
    terminal.sendline(f"specgate {typed}\t")
    terminal.expect(r"((?:<[^<>%]*>)*)<END>")
    words = re.findall(r"<(.*?)>", terminal.match[1])
    return shlex.join(word.rstrip("/=") for word in words)


@pytest.mark.parametrize("shell", SHELLS)
def test_the_tab_key_completes_commands_flags_choices_and_files(empty, shell):
    for path in "orders.yaml", "two words.yaml", "file.txt", "fixtures/nested/a.json":
        empty.write(path, "")
    command, loading = SHELLS[shell]
    path = f"{SPECGATE.rpartition('/')[0]}:{empty.env['PATH']}"
    variables = {"PATH": path, "HOME": str(empty.scratch), "TERM": "dumb", "LANG": "C.UTF-8"}
    with pexpect.spawn(command, cwd=empty.root, env=variables, encoding="utf-8") as terminal:
        terminal.sendline(f"{loading}; {SHOW_WORDS.get(shell, SHOW_WORDS_IN_SH)}; specgate")
        terminal.expect("<END>")
        completed = [(typed, words_after_tab(terminal, typed)) for typed, _ in COMPLETIONS]
    assert completed == COMPLETIONS


def test_another_shell_is_refused(empty):
    empty.run(2, "completion", "bsh")
    assert '"bsh" is none of bash, fish, zsh' in empty.errors


@pytest.fixture(scope="module")
def page():
    return output_of(SPECGATE, "manual")


def test_the_manual_page_is_sound_but_for_the_date_that_it_leaves_out(page):
    lint = subprocess.run(["mandoc", "-Tlint", "-Wwarning"], input=page, text=True,
                          capture_output=True)
    assert [line for line in lint.stdout.splitlines() if "missing date" not in line] == []
    assert page == output_of(SPECGATE, "manual", env={"TZ": "Asia/Tokyo", "LANG": "de_DE.UTF-8"})


def test_man_shows_each_commands_flags_and_examples_as_the_help_does(page):
    variables = {"PATH": "/usr/bin:/bin", "MANWIDTH": "200", "LANG": "C.UTF-8"}
    shown = output_of("man", "--warnings", "--local-file", "-", input=page, env=variables)
    assert "warning" not in shown
    sections = dict(re.findall(r"(?ms)^   specgate ([a-z ]+)\n(.*?)(?=^ {0,3}\S)", shown))
    listed = re.findall(r"(?m)^  ([a-z]+)  ", output_of(SPECGATE, "--help"))
    assert {name.split()[0] for name in sections} == set(listed)
    for name, section in sections.items():
        text = output_of(SPECGATE, *name.split(), "--help")
        flags = set(re.findall(r"--[a-z-]+", text)) - {"--help"}
        assert flags == set(re.findall(r"--[a-z-]+", section)), name
        for example in re.findall(r"(?m)^  (specgate .*)", text):
            assert example in section
