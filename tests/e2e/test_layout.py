"""The build refuses an include that could close a cycle, and a type's name has one definition."""

import collections
import re
import subprocess

import pytest
from project import ROOT

LAYERS = re.findall(r"^specgate_layer\((\w+)", (ROOT / "CMakeLists.txt").read_text(), re.M)
OPENING = re.compile(r"namespace ?([\w: ]*) \{$")
DEFINITION = re.compile(r"(?:struct|class|enum class|enum) (\w+)(?: final)? (?:: .*)?\{")


@pytest.mark.parametrize("source, include, refusal", [
    ("shop/high/a.cpp", '"shop/low/b.h"', None),
    ("shop/way_in.cpp", '"shop/high/b.h"', None),
    ("shop/low/a.cpp", '"support/any/b.h"', None),
    ("shop/low/a.cpp", "<fmt/core.h>", None),
    ("shop/low/a.cpp", '"shop/high/b.h"', "may include only"),
    ("shop/low/a.h", "<shop/high/b.h>", "may include only"),
    ("shop/high/a.cpp", '"shop/way_in.h"', "may include only"),
    ("shop/low/a.cpp", '"gate/gate.h"', "may include only"),
    ("shop/low/a.cpp", '"support/../shop/high/b.h"', "from the project's root"),
    ("shop/low/inner/a.cpp", '"shop/low/b.h"', "a place among the FOLDERS"),
])
def test_a_folder_may_include_only_those_before_it(tmp_path, source, include, refusal):
    for path, text in (source, f"#include {include}\n"), ("shop/high/b.h", ""):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    settings = [f"-DROOT={tmp_path}", "-DLAYER=shop", "-DFOLDERS=low;high", "-DUSES=support"]
    check = subprocess.run(["cmake", *settings, "-P", ROOT / "cmake/check_includes.cmake"],
                           capture_output=True, text=True)
    assert (check.returncode != 0) == (refusal is not None)
    assert (refusal or "") in " ".join(check.stderr.split())


def types_in(source):
    """Goes by the layout that clang-format gives. An unnamed namespace is its file's own."""
    namespaces = []
    for line in source.splitlines():
        if opening := OPENING.match(line):
            namespaces.append(opening[1].replace("inline ", ""))
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif (found := DEFINITION.match(line)) and all(namespaces):
            yield "::".join([*namespaces[-1:], found[1]])


def test_no_two_folders_of_a_layer_define_a_type_of_the_same_name():
    """The linker would take the two for one, and keep either's destructor for both."""
    homes = collections.defaultdict(list)
    for layer in LAYERS:
        for path in [*(ROOT / layer).rglob("*.h"), *(ROOT / layer).rglob("*.cpp")]:
            for name in types_in(path.read_text()):
                homes[name].append(str(path.relative_to(ROOT)))
    assert homes["specgate::specs::Schema"] == ["specs/schemas/schema.h"]
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
