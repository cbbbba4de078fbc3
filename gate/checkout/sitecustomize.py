"""Makes Python import a scratch checkout's code where an editable install names the working tree.

specgate puts this file first on PYTHONPATH, beside a file `roots` that holds the two folders.
"""

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location

HERE = os.path.dirname(__file__)
with open(os.path.join(HERE, "roots"), "rb") as roots:
    WORKING_TREE, CHECKOUT = map(os.fsdecode, roots.read().split(b"\0"))


def own(path: str) -> str:
    """The checkout's copy of a path in the working tree; or else the path itself."""
    real = os.path.realpath(path) + os.sep
    if not real.startswith(WORKING_TREE + os.sep) or real.startswith(CHECKOUT + os.sep):
        return path
    copy = os.path.normpath(CHECKOUT + real[len(WORKING_TREE):])
    return copy if os.path.exists(copy) else path


class OwnCodeFinder:
    """Corrects the import hooks that some installers add in place of a path."""

    def find_spec(self, name: str, path: None = None, target: None = None) -> "ModuleSpec | None":
        if path is not None:
            return None  # A package's modules are found beside it.
        for finder in sys.meta_path[sys.meta_path.index(self) + 1:]:  # type: ignore[arg-type]
            spec = finder.find_spec(name, None) if hasattr(finder, "find_spec") else None
            if spec is None:
                continue
            if spec.has_location and spec.origin and own(spec.origin) != spec.origin:
                return spec_from_file_location(name, own(spec.origin))
            return spec
        return None


def run_the_usual_sitecustomize() -> None:
    spec = PathFinder.find_spec("sitecustomize")
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))


sys.path[:] = [own(path) for path in sys.path if path != HERE]
sys.meta_path.insert(0, OwnCodeFinder())  # type: ignore[arg-type]
run_the_usual_sitecustomize()
