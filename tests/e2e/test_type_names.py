"""The linker takes two types of one name for the same, and keeps either's destructor for both."""

import collections
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ("support", "specs", "contracts", "mocks", "runner", "gate", "cli")
OPENING = re.compile(r"namespace ?([\w:]*) \{$")
DEFINITION = re.compile(r"(?:struct|class|enum class|enum) (\w+)(?: final)? (?:: .*)?\{")
ALIAS = re.compile(r"using (\w+) =")


def shared_names(source, pattern):
    """Goes by the layout that clang-format gives. An unnamed namespace is its file's own."""
    namespaces = []
    for line in source.splitlines():
        if opening := OPENING.match(line):
            namespaces.append(opening[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif (found := pattern.match(line)) and all(namespaces):
            yield "::".join([*namespaces, found[1]])


def homes_of(pattern):
    homes = collections.defaultdict(list)
    for layer in LAYERS:
        for path in [*(ROOT / layer).rglob("*.h"), *(ROOT / layer).rglob("*.cpp")]:
            for name in shared_names(path.read_text(), pattern):
                homes[name].append(str(path.relative_to(ROOT)))
    return homes


def test_no_two_files_define_a_type_of_the_same_name():
    homes = homes_of(DEFINITION)
    assert homes["specgate::Schema"] == ["specs/schemas/schema.h"]
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_no_alias_takes_the_name_of_a_type():
    aliases = homes_of(ALIAS)
    assert "specgate::Term" in aliases
    assert aliases.keys() & homes_of(DEFINITION).keys() == set()
