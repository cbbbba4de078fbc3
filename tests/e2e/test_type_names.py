"""The linker takes two types of one name for the same, and keeps either's destructor for both."""

import collections
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ("support", "specs", "contracts", "mocks", "runner", "gate", "cli")
OPENING = re.compile(r"namespace ?([\w:]*) \{$")
DEFINITION = re.compile(r"(?:struct|class|enum class|enum) (\w+)(?: final)? (?:: .*)?\{")


def linked_types(source):
    """Goes by the layout that clang-format gives. An unnamed namespace is its file's own."""
    namespaces = []
    for line in source.splitlines():
        if opening := OPENING.match(line):
            namespaces.append(opening[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif (definition := DEFINITION.match(line)) and all(namespaces):
            yield "::".join([*namespaces, definition[1]])


def test_no_two_files_define_a_type_of_the_same_name():
    homes = collections.defaultdict(list)
    for layer in LAYERS:
        for path in [*(ROOT / layer).rglob("*.h"), *(ROOT / layer).rglob("*.cpp")]:
            for name in linked_types(path.read_text()):
                homes[name].append(str(path.relative_to(ROOT)))
    assert homes["specgate::Schema"] == ["specs/schemas/schema.h"]
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
