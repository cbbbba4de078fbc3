"""Whether a mock's memory stays flat over a million requests. Needs wrk.

python3 bench/mock_memory.py build/specgate
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from mock_load import POST, SPEC

REQUESTS = 1_000_000
WARM_UP = 50_000  # The journal of requests fills up first.
TOLERATED_GROWTH = 1.1

# No two of these are alike, so whatever is kept for each request shows.
READS = """
local count = 0
function init() count = os.time() % 100000 * 10000000 end
function request()
  count = count + 1
  return wrk.format("GET", (count % 2 == 0 and "/orders/" or "/orders?limit=5&n=") .. count)
end
"""


def resident_kilobytes(process_id: int) -> int:
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0])


def send(url: str, script: str, at_least: int) -> int:
    sent = 0
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as file:
        print(script, file=file, flush=True)
        while sent < at_least:
            load = ["wrk", "-t1", "-c16", "-d2s", "-s", file.name, url + "/orders"]
            report = subprocess.check_output(load, text=True)
            sent += int(re.findall(r"(\d+) requests in", report)[0])
    return sent


def is_flat(title: str, flags: list[str], script: str) -> bool:
    command = [sys.argv[1], "mock", str(SPEC), "--port=0", "--quiet", "--format=json", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as mock:
        assert mock.stdout
        try:
            url = json.loads(mock.stdout.readline())["url"]
            send(url, script, WARM_UP)
            before = resident_kilobytes(mock.pid)
            sent = send(url, script, REQUESTS)
            after = resident_kilobytes(mock.pid)
        finally:
            mock.terminate()
    print(f"{title}: {before} kB, and {after} kB after {sent} more requests", flush=True)
    return after <= before * TOLERATED_GROWTH


if __name__ == "__main__":
    results = [
        is_flat("validated POST", [], POST),
        is_flat("--stateful reads", ["--stateful"], READS),
        is_flat("--dynamic reads", ["--dynamic"], READS),
    ]
    sys.exit(0 if all(results) else 1)
