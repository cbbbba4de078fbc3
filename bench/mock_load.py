"""How many requests a mock answers each second, and how its memory grows. Needs wrk.

python3 bench/mock_load.py build/specgate
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from mock_directory import peak_megabytes

SPEC = Path(__file__).resolve().parent.parent / "examples" / "orders" / "openapi.yaml"
POST = """
wrk.method = "POST"
wrk.headers["Content-Type"] = "application/json"
wrk.body = '{"sku": "TEA-01", "quantity": 2}'
"""


def measure(title: str, flags: list[str], path: str, script: str = "") -> None:
    command = [sys.argv[1], "mock", str(SPEC), "--port=0", "--quiet", "--format=json", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as mock:
        assert mock.stdout
        url = json.loads(mock.stdout.readline())["url"]
        with tempfile.NamedTemporaryFile("w", suffix=".lua") as file:
            print(script, file=file, flush=True)
            load = ["wrk", "-t1", "-c200", "-d10s", "--timeout=10s", "-s", file.name, url + path]
            report = subprocess.check_output(load, text=True)
        wanted = ("Requests/sec", "Socket errors", "Non-2xx", "requests in")
        lines = [line.strip() for line in report.splitlines() if any(w in line for w in wanted)]
        print(f"{title}: {'; '.join(lines)}; peak {peak_megabytes(mock.pid)} MB")
        mock.terminate()


if __name__ == "__main__":
    measure("read", [], "/orders/7")
    measure("stateful read", ["--stateful"], "/orders/7")
    measure("stateful create", ["--stateful"], "/orders", POST)
