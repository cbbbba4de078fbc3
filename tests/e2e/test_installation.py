"""What is installed gates the example, away from the checkout. Nothing is compiled again."""

import re
import shutil
import subprocess
from pathlib import Path

from project import ROOT, SPECGATE

BUILD = Path(SPECGATE).parent


def output_of(*command, **options):
    return subprocess.check_output(command, text=True, **options)


def assert_gates_the_example(prefix):
    demo = prefix / "share/doc/specgate/examples/demo.sh"
    output = output_of(demo, prefix / "bin/specgate", cwd=prefix)
    assert re.findall(r"(?m)^(PASS|BLOCKED)", output) == ["PASS", "BLOCKED", "BLOCKED", "PASS"]


def test_a_clone_configures_and_installs(tmp_path):
    clone = tmp_path / "clone"
    output_of("git", "clone", "--quiet", "--depth=1", ROOT.as_uri(), clone)
    cache = (BUILD / "CMakeCache.txt").read_text()
    grammars = re.search(r"SPECGATE_GRAMMAR_DIR:PATH=(.*)", cache)[1]
    options = ["-GNinja", f"-DSPECGATE_GRAMMAR_DIR={grammars}", "-DSPECGATE_TESTS=OFF"]
    output_of("cmake", "-S", clone, "-B", clone / "build", *options)
    shutil.copy(SPECGATE, clone / "build")
    output_of("cmake", "--install", clone / "build", "--prefix", tmp_path / "prefix")
    shutil.rmtree(clone)
    assert_gates_the_example(tmp_path / "prefix")


def test_the_deb_declares_what_it_needs_and_works(tmp_path):
    output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    [package] = tmp_path.glob("specgate_*.deb")
    output_of("dpkg-deb", "--extract", package, tmp_path / "root")
    binary = tmp_path / "root/usr/bin/specgate"
    version = output_of("dpkg-deb", "--field", package, "Version")
    assert output_of(binary, "--version") == f"specgate {version}"

    depends = output_of("dpkg-deb", "--field", package, "Depends")
    declared = [dependency.split()[0] for dependency in depends.split(",")]
    libraries = re.findall(r"NEEDED +(\S+)", output_of("objdump", "-p", binary))
    assert "git" in declared and libraries
    files = output_of("dpkg-query", "--listfiles", *declared)
    assert [library for library in libraries if f"/{library}\n" not in files] == []
    assert_gates_the_example(tmp_path / "root/usr")
