"""Other systems, each a folder that commands see as their root."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from job_steps import VERSION
from project import ROOT

DIST = ROOT / "build/dist"
KEPT = ROOT / "build/installs"  # What takes minutes to make again.
ENVIRONMENT = {"PATH": "/usr/local/bin:/usr/bin:/bin:/usr/sbin", "HOME": "/tmp"}

# The example's pull requests: a file, a text in it, its replacement, and the verdict.
CHANGES = [
    ("service.py", "no such route", "there is no such route", "PASS"),
    ("service.py", "Reply(204)", "Reply(200)", "BLOCKED"),
    ("tests/test_orders.py", "latency < 200", "latency < 500", "BLOCKED"),
]


def binary_for(architecture):
    return DIST / f"specgate-{VERSION}-linux-{architecture}"


def output_of(*command, **options):
    return subprocess.check_output(command, text=True, **options)


class Root:
    def __init__(self, folder, has_proc=True):
        self.folder, self.has_proc = folder, has_proc

    def add(self, source, path):
        target = self.folder / path.lstrip("/")
        target.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["cp", "-RLp", source, target], check=True)

    def run(self, script, code=0):
        """/proc is mounted in a namespace of the command's own, so it goes when that ends."""
        mount = [f"--mount-proc={self.folder}/proc"] if self.has_proc else []
        result = subprocess.run(["unshare", *mount, "chroot", self.folder, "sh", "-ec", script],
                                env=ENVIRONMENT, text=True, capture_output=True)
        assert result.returncode == code, result.stdout + result.stderr
        return result.stdout

    def add_example(self):
        self.add(ROOT / "examples/orders", "/orders")
        self.run("cd /orders; git init -qb main; git add .;"
                 "git -c user.name=test -c user.email=test@example.com commit -qm Start")

    def assert_verdict(self, specgate, change):
        name, old, new, verdict = change
        file = self.folder / "orders" / name
        text = file.read_text()
        file.write_text(text.replace(old, new))
        output = self.run(f"cd /orders; {specgate} gate --base main", code=int(verdict != "PASS"))
        assert output.startswith(verdict)
        file.write_text(text)

    def assert_gates_the_example(self, specgate):
        self.add_example()
        for change in CHANGES:
            self.assert_verdict(specgate, change)


def debian_root(release, folder):
    """Its git is only unpacked, since git's package would bring libcurl with it."""
    kept = KEPT / release
    if not kept.is_dir():
        KEPT.mkdir(exist_ok=True)
        unpack_git = 'chroot "$1" sh -c "cd /tmp; apt-get download git; dpkg-deb -x git_* /git"'
        subprocess.run(["mmdebstrap", "--mode=root", "--variant=apt", "--skip=chroot/mount",
                        "--include=python3", f"--customize-hook={unpack_git}", release, folder],
                       check=True)
        shutil.move(folder, kept)
    subprocess.run(["cp", "-a", kept, folder], check=True)
    shutil.copy(folder / "git/usr/bin/git", folder / "usr/local/bin")
    return Root(folder)


def root_with_only(programs, folder):
    """Those programs, their libraries, /tmp and /dev/null. There is no /etc and no /proc."""
    root = Root(folder, has_proc=False)
    paths = [f"/usr/bin/{program}" for program in programs]
    modules = output_of("/usr/bin/python3", "-c", "import os; print(os.__file__)")
    modules = Path(modules).parent
    linked = output_of("ldd", *paths, *modules.glob("lib-dynload/_*"))
    libraries = re.findall(r"\s(/\S+) \(", linked)
    for path in {*paths, *libraries, str(modules)}:
        root.add(path, path)
    for name in "tmp", "dev":
        (folder / name).mkdir()
    subprocess.run(["cp", "-a", os.devnull, "/dev/urandom", folder / "dev"], check=True)
    return root
