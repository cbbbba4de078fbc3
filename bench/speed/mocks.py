"""The mock beside Prism and nginx: requests per second, and the start on GitHub's spec."""

import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from measuring import (GITHUB_SPEC, PEERS, ROOT, Command, Cost, Ratio, ask, free_port, median_of,
                       mock_command, serving)

SPEC = ROOT / "examples" / "orders" / "openapi.yaml"
ORDER = '{"sku": "TEA-01", "quantity": 2}'
ROUNDS = 3
NGINX = """
daemon off; worker_processes auto; pid nginx.pid; error_log stderr;
events {{}}
http {{
  access_log off; keepalive_requests 100000000; default_type application/json;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
  scgi_temp_path .;
  server {{ listen 127.0.0.1:{port}; return 201 '{body}'; }}
}}
"""


def prism_command(spec: Path, port: int) -> Command:
    prism = PEERS / ".bin" / "prism"
    return [prism, "mock", spec, "--port", port, "--multiprocess=false", "--verboseLevel=silent"]


def requests_per_second(command: Command, port: int, script: Path) -> float:
    load = ["wrk", "-t1", "-c16", "-s", str(script), f"http://127.0.0.1:{port}/orders"]
    with serving(command, port):
        subprocess.check_output([*load, "-d2s"])  # Lets a JIT warm up.
        report = subprocess.check_output([*load, "-d5s"], text=True)
    if "Non-2xx" in report or "Socket errors" in report:
        raise RuntimeError(f"{command} failed requests: {report}")
    return float(report.split("Requests/sec:")[1].split()[0])


def validated_answer(command: Command, port: int) -> str:
    with serving(command, port):
        status, body = ask(port, "/orders", ORDER)
        if status != 201 or ask(port, "/orders", ORDER.replace("2", "0"))[0] < 400:
            raise RuntimeError(f"{command} does not validate requests")
    return body.decode()


def throughput(folder: Path) -> Iterator[Ratio]:
    port = free_port()
    script = folder / "post.lua"
    script.write_text(
        f"wrk.method = 'POST'; wrk.body = '{ORDER}'\n"
        "wrk.headers['Content-Type'] = 'application/json'\n"
    )
    validated_answer(prism_command(SPEC, port), port)
    body = validated_answer(mock_command(SPEC, port), port)
    (folder / "nginx.conf").write_text(NGINX.format(port=port, body=body))
    nginx: Command = ["/usr/sbin/nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    commands = [mock_command(SPEC, port), prism_command(SPEC, port), nginx]
    rounds = [
        [requests_per_second(command, port, script) for command in commands] for _ in range(ROUNDS)
    ]
    ours, prism, plain = (statistics.median(rates) for rates in zip(*rounds))
    yield Ratio("mock requests to Prism's", f"{ours:.0f}/s, {prism:.0f}/s", ours / prism, 10)
    yield Ratio("mock requests to nginx's", f"{ours:.0f}/s, {plain:.0f}/s", ours / plain, 1 / 3)


def start_of(command: Command, port: int) -> Cost:
    with serving(command, port, "/emojis") as cost:
        if ask(port, "/emojis")[0] != 200:
            raise RuntimeError(f"{command} does not serve the spec")
        return cost


def start(_folder: Path) -> Iterator[Ratio]:
    port = free_port()
    ours, prism = (
        median_of([start_of(command(GITHUB_SPEC, port), port) for _ in range(ROUNDS)])
        for command in (mock_command, prism_command)
    )
    times = f"{prism.seconds:.2f} s, {ours.seconds:.2f} s"
    yield Ratio("Prism's start to the mock's", times, prism.seconds / ours.seconds, 30)
    sizes = f"{prism.megabytes:.0f} MB, {ours.megabytes:.0f} MB"
    yield Ratio("Prism's memory to the mock's", sizes, prism.megabytes / ours.megabytes, 5)
