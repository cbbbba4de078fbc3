"""Small changes to tests, and what `specgate audit` finds in each.

A file in loosenings/ holds many. `=== PATH` begins a frame: the text of a file that the cases
after it share, with a line `...` where they go. `--- NAME: KINDS` begins a case, whose lines start
with `-` (before), `+` (after) or a space (both). Within a case, `@ PATH` turns to another file,
which is given in full. A case that names no kinds must give no finding.
"""

import json
import subprocess
from dataclasses import dataclass, field

from project import SPECGATE


@dataclass
class Change:
    name: str
    kinds: list
    before: dict = field(default_factory=dict)
    after: dict = field(default_factory=dict)


def side_of(lines, mark):
    return "".join(line[1:] + "\n" for line in lines if line[:1] in (mark, " ", ""))


def read_case(text, path, frame):
    heading, _, body = text.partition("\n")
    name, _, kinds = heading.partition(":")
    change = Change(name, sorted(kinds.split()))
    own, *others = ("\n" + body).split("\n@ ")
    for files, mark in (change.before, "-"), (change.after, "+"):
        files[path] = frame.replace("...\n", side_of(own.splitlines()[1:], mark), 1)
        for other_path, *lines in map(str.splitlines, others):
            files[other_path] = side_of(lines, mark)
    return change


def read_changes(file):
    changes = []
    for section in ("\n" + file.read_text()).split("\n=== ")[1:]:
        head, *cases = section.split("\n--- ")
        path, _, frame = head.partition("\n")
        changes += [read_case(case, path, frame + "\n") for case in cases]
    return changes


def commit_of(files):
    """In the format of git fast-import. An empty file stands for none."""
    text = b"commit refs/heads/main\ncommitter A <a@example.com> 0 +0000\ndata 0\ndeleteall\n"
    for path, content in files.items():
        if content.strip():
            data = content.encode()
            text += b"M 644 inline %s\ndata %d\n%s\n" % (path.encode(), len(data), data)
    return text


def audit(changes, folder):
    """The audited commit of each change, by the change's name."""
    stream = b"".join(commit_of(change.before) + commit_of(change.after) for change in changes)
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main"], cwd=folder, check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input=stream, check=True)
    command = [SPECGATE, "audit", "--format=json", "-n", str(2 * len(changes))]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.stdout, (run.returncode, run.stderr)
    commits = json.loads(run.stdout)["commits"][::2]
    return {change.name: commit for change, commit in zip(changes, reversed(commits), strict=True)}


def kinds_in(commit):
    return sorted({found["kind"] for found in commit["loosenings"] if not found["covered"]})
