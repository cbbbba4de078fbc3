import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time

import pytest

pytest.register_assert_rewrite("project", "ci_job")

from ci_job import Job  # noqa: E402
from comment_board import CommentBoard  # noqa: E402
from project import HERE, ROOT, Project  # noqa: E402

# Below those that the system gives out, which another worker's specgate may be about to use.
FIRST_PORT = 10_000 + os.getpid() % 20 * 1_000
PORTS = iter(range(FIRST_PORT, FIRST_PORT + 1_000))


@pytest.fixture
def empty(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def project(empty):
    """A project with a spec, a service that meets it, and a config."""
    empty.add_service()
    empty.configure()
    return empty


@pytest.fixture
def shared():
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        assert "SPECGATE_REQUIRE_SHARED" not in os.environ, "../shared is required"
        pytest.skip("../shared is absent")
    return folder


@pytest.fixture
def example(empty):
    """The orders example, committed as main, on the branch of a pull request."""
    shutil.copytree(ROOT / "examples/orders", empty.root, dirs_exist_ok=True)
    empty.branch()
    return empty


@pytest.fixture(scope="session")
def tools():
    """Where ./dev test installs the outside judges of tests/tools/package.json."""
    folder = ROOT / "build/tools"
    if not (folder / "node_modules").is_dir():
        assert "SPECGATE_REQUIRE_SHARED" not in os.environ, "./dev test must install the tools"
        pytest.skip("the tools are absent; ./dev test installs them")
    return folder


@pytest.fixture
def job(empty, tools):
    with CommentBoard() as board:
        yield Job(empty, board, tools)


@pytest.fixture
def port():
    for number in PORTS:
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", number)):
            return number
    pytest.fail("no port is free")


@pytest.fixture
def serve(empty, port):
    """Starts the project's service outside specgate, in place of an earlier one; gives its URL."""
    running = []

    def stop():
        while running:
            running[0].terminate()
            running.pop().wait()

    def start(service="scripted_service.py", arguments=(empty.root / "answers.json",)):
        stop()
        command = [sys.executable, HERE / service, str(port), *arguments]
        running.append(subprocess.Popen(command, env=empty.env))
        for _ in range(1000):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return f"http://127.0.0.1:{port}"
            time.sleep(0.01)
        pytest.fail("the service did not start")

    yield start
    stop()
