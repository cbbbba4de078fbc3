"""The static binaries do all that the usual build does, and need nothing of the system."""

import hashlib
import json
import os
import re
import subprocess
import sys
import tarfile

import pytest
from job_steps import VERSION
from project import HERE, ROOT
from roots import DIST, binary_for, output_of


def test_the_sums_are_those_of_every_file():
    listed = dict(line.split()[::-1] for line in (DIST / "SHA256SUMS").read_text().splitlines())
    assert listed == {file.name: hashlib.sha256(file.read_bytes()).hexdigest()
                      for file in DIST.glob("specgate*")}


@pytest.mark.parametrize("architecture, machine", [("amd64", "X86-64"), ("arm64", "AArch64")])
def test_a_binary_asks_for_no_loader_and_no_library(architecture, machine):
    headers = output_of("readelf", "--file-header", "--program-headers", binary_for(architecture))
    assert machine in headers and "INTERP" not in headers and "DYNAMIC" not in headers


def test_the_tarballs_binary_passes_the_end_to_end_tests(tmp_path):
    with tarfile.open(DIST / f"specgate-{VERSION}-linux-amd64.tar.gz") as archive:
        archive.extractall(tmp_path)
    [binary] = tmp_path.glob("*/bin/specgate")
    assert binary.read_bytes() == binary_for("amd64").read_bytes()
    # test_installation.py is about the usual build's folder.
    subprocess.run([sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", HERE,
                    f"--ignore={HERE}/test_installation.py"],
                   env={**os.environ, "SPECGATE": str(binary)}, check=True)


def test_the_arm64_binary_tests_its_own_mock_as_the_amd64_one_does(tmp_path):
    """Under qemu, no limit on latency can be kept."""
    spec = (ROOT / "examples/orders/openapi.yaml").read_text()
    (tmp_path / "openapi.yaml").write_text(re.sub(r".*x-max-latency-ms:.*\n", "", spec))
    outcomes = []
    for command in f"qemu-aarch64-static {binary_for('arm64')}", f"{binary_for('amd64')}":
        start = f"{command} mock openapi.yaml --stateful --port $PORT"
        record = output_of(*command.split(), "test", "openapi.yaml", "--start", start,
                           "--no-history", "--format=json", cwd=tmp_path)
        outcomes.append({result["id"]: (result["status"], result.get("request_digest"))
                         for result in json.loads(record)["results"]})
    assert outcomes[0] == outcomes[1]
    assert {status for status, _ in outcomes[0].values()} == {"passed"}
