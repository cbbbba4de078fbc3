"""Makes Python import a scratch checkout's code where the working tree's is installed.

specgate puts this file first on PYTHONPATH, beside a file `roots` that holds the two folders.
"""

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location

MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")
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


def project_of(origin_file: str) -> "str | None":
    """The checkout's folder for a package that was installed, as a copy, from the working tree."""
    import json
    from urllib.parse import unquote

    with open(origin_file, "rb") as file:
        origin = json.load(file)
    source = unquote(origin["url"].partition("file://")[2])
    if origin.get("dir_info", {}).get("editable"):
        return None
    while (source + os.sep).startswith(WORKING_TREE + os.sep):
        folder = own(source)
        if folder != source and any(os.path.exists(f"{folder}/{name}") for name in MANIFESTS):
            return f"{folder}/src" if os.path.isdir(f"{folder}/src") else folder
        source = os.path.dirname(source)
    return None


def sources_of_copies_in(site: str) -> "list[str]":
    """`pip install .` copies the code, and notes where from."""
    names = os.listdir(site) if site.endswith("-packages") and os.path.isdir(site) else []
    origins = [f"{site}/{name}/direct_url.json" for name in names if name.endswith(".dist-info")]
    return [folder for folder in map(project_of, filter(os.path.exists, origins)) if folder]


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


own_paths = [own(path) for path in sys.path if path != HERE]
sys.path[:] = [folder for path in own_paths for folder in [*sources_of_copies_in(path), path]]
sys.meta_path.insert(0, OwnCodeFinder())  # type: ignore[arg-type]
run_the_usual_sitecustomize()
