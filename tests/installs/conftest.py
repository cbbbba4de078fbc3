"""`./dev installs` runs these tests on what `./dev dist` has made. They need root, for chroot."""

import shutil
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "e2e"))

from project import Project  # noqa: E402
from roots import debian_root, root_with_only  # noqa: E402


@pytest.fixture
def empty(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def debian(tmp_path):
    """Makes a Debian of the given release, which has Python and git but none of our libraries."""
    yield lambda release: debian_root(release, tmp_path / "root")
    shutil.rmtree(tmp_path / "root", ignore_errors=True)


@pytest.fixture
def bare(tmp_path):
    return root_with_only(["git", "sh", "python3"], tmp_path / "root")
