"""One table of edits, which gets the same verdicts in every language."""

import re
import textwrap

import pytest
import yaml
from changes import Change, audit, kinds_in
from edits import EDITS
from project import HERE

LANGUAGES = yaml.safe_load((HERE / "loosenings/phrases.yaml").read_text())["languages"]


class Lacking(Exception):
    """The language has no such phrase, for the reason that its table gives."""


def spelled(code, phrases):
    if isinstance(code, list):
        return textwrap.indent("\n".join(spelled(line, phrases) for line in code), "    ")
    if not isinstance(code, tuple):
        return str(code)
    name, *arguments = code
    words = [spelled(argument, phrases) for argument in arguments]
    if name in phrases.get("lacks", {}):
        raise Lacking
    if name == "text":
        return "".join(words)
    return re.sub(r"<(\d)>", lambda mark: words[int(mark[1]) - 1], phrases[name])


def file_of(definitions, phrases):
    text = "\n\n".join(spelled(definition, phrases) for definition in definitions)
    return {phrases["path"]: spelled(("file", text), phrases) + "\n"}


def changes_in(phrases):
    for name, edit in EDITS.items():
        try:
            sides = file_of(edit.before, phrases), file_of(edit.after, phrases)
        except Lacking:
            continue
        yield Change(name, [edit.kind] if edit.kind else [], *sides)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_edit_gets_the_verdict_of_the_table(language, tmp_path):
    changes = list(changes_in(LANGUAGES[language]))
    commits = audit(changes, tmp_path)
    found = {name: kinds_in(commit) for name, commit in commits.items()}
    assert found == {change.name: change.kinds for change in changes}
    assert [name for name, commit in commits.items() if commit["inconclusive"]] == []
