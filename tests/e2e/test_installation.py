"""What is installed gates the example, away from the checkout. Nothing is compiled again."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from job_steps import VERSION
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
    output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "DEB", "-B", tmp_path)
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


@pytest.fixture
def pack(tmp_path):
    """Packs the usual build as `./dev dist` does a static one, and gives the files."""
    def pack(kind):
        output_of("cmake", "--install", BUILD, "--strip", "--prefix", tmp_path / "installed")
        (tmp_path / "dist").mkdir()
        architecture = output_of("dpkg", "--print-architecture").strip()
        output_of(ROOT / f"packaging/{kind}/pack.sh", tmp_path / "installed", VERSION,
                  architecture, tmp_path / "dist")
        return list((tmp_path / "dist").iterdir())
    return pack


def test_the_npm_packages_need_no_script_and_pass_on_the_exit_code(pack, tmp_path):
    output_of("npm", "install", "--offline", "--ignore-scripts", "--prefix", tmp_path / "app",
              *pack("npm"))
    launcher = tmp_path / "app/node_modules/.bin/specgate"
    demo = output_of(ROOT / "examples/demo.sh", launcher, cwd=tmp_path)
    assert re.findall(r"(?m)^(PASS|BLOCKED)", demo) == ["PASS", "BLOCKED", "BLOCKED", "PASS"]
    assert subprocess.run([launcher, "diff", "no.yaml", "such.yaml"]).returncode == 2

    [binary_package] = (tmp_path / "app/node_modules").glob("specgate-linux-*")
    shutil.rmtree(binary_package)
    result = subprocess.run([launcher], capture_output=True, text=True)
    assert result.returncode == 2 and f"{binary_package.name} is missing" in result.stderr


def test_the_wheel_installs_the_program_and_its_files(pack, tmp_path):
    output_of("/usr/bin/python3", "-m", "venv", tmp_path / "venv")
    output_of(tmp_path / "venv/bin/pip", "install", "--no-index", *pack("wheel"))
    assert (tmp_path / "venv/share/man/man1/specgate.1").is_file()
    assert_gates_the_example(tmp_path / "venv")
