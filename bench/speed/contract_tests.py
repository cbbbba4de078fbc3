"""`specgate test` beside Dredd, and with ten times the operations. The service is our own mock."""

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from measuring import (PEERS, SPECGATE, Command, Cost, Ratio, cost_of, free_port,
                       growth_ratios, median_of, mock_command, run_once, serving, words)

OPERATIONS = 500


def write_spec(folder: Path, operations: int) -> Path:
    """Swagger 2.0, since Dredd checks no schema of OpenAPI 3."""
    paths: dict[str, Any] = {}
    definitions = {}
    for number in range(operations // 2):
        thing = {"$ref": f"#/definitions/Thing{number}"}
        definitions[f"Thing{number}"] = {
            "type": "object",
            "required": ["name", "size"],
            "properties": {
                "name": {"type": "string", "maxLength": 40, "example": "box"},
                "size": {"type": "integer", "minimum": 1, "example": 3},
                "state": {"type": "string", "enum": ["new", "used"]},
            },
        }
        limit = {"name": "limit", "in": "query", "type": "integer", "minimum": 1, "maximum": 50}
        body = {"name": "thing", "in": "body", "required": True, "schema": thing}
        refusal = {"400": {"description": "Refused"}}
        listed = {"200": {"description": "Found", "schema": {"type": "array", "items": thing}}}
        made = {"201": {"description": "Made", "schema": thing}}
        paths[f"/lists{number}"] = {"get": {"parameters": [limit], "responses": listed | refusal}}
        paths[f"/forms{number}"] = {"post": {"parameters": [body], "responses": made | refusal}}
    spec = folder / f"things{operations}.json"
    types = ["application/json"]
    head = {"swagger": "2.0", "info": {"title": "Things", "version": "1"}}
    rest = {"consumes": types, "produces": types, "paths": paths, "definitions": definitions}
    spec.write_text(json.dumps(head | rest, indent=1))
    return spec


def test_command(spec: Path, port: int) -> Command:
    url = f"http://127.0.0.1:{port}"
    return [SPECGATE, "test", spec, "--url", url, "--no-history", "--format=json"]


def dredd_command(spec: Path, port: int) -> Command:
    """Dredd cannot provoke a 400, so it would send and fail those in vain."""
    successes = json.loads(spec.read_text())
    for item in successes["paths"].values():
        for operation in item.values():
            del operation["responses"]["400"]
    copy = spec.with_name("successes.json")
    copy.write_text(json.dumps(successes))
    return [PEERS / ".bin" / "dredd", copy, f"http://127.0.0.1:{port}", "--reporter=dot"]


def throughput(folder: Path) -> Iterator[Ratio]:
    spec, port = write_spec(folder, OPERATIONS), free_port()
    ours, dredd = test_command(spec, port), dredd_command(spec, port)
    with serving(mock_command(spec, port), port):
        results = json.loads(subprocess.check_output(words(ours), cwd=folder))["results"]
        our_checks = sum(result["status"] == "passed" for result in results)
        summary = subprocess.check_output(words(dredd), cwd=folder, text=True)
        their_checks = int(re.findall(r"(\d+) passing", summary)[-1])
        our_rate = our_checks / cost_of(ours, folder).seconds
        their_rate = their_checks / cost_of(dredd, folder, runs=3).seconds
    figures = f"{our_checks} at {our_rate:.0f}/s, {their_checks} at {their_rate:.0f}/s"
    yield Ratio("checked requests to Dredd's", figures, our_rate / their_rate, 20)


def costs_with(spec: Path, folder: Path) -> dict[str, Cost]:
    port = free_port()
    with serving(mock_command(spec, port), port) as started:
        tested = run_once(test_command(spec, port), folder, code=0)
    edited = spec.with_name("edited.json")
    edited.write_text(spec.read_text().replace('"maxLength": 40', '"maxLength": 50'))
    compared = run_once([SPECGATE, "diff", spec, edited], folder, code=1)
    return {"mock": started, "test": tested, "diff": compared}


def growth(folder: Path) -> Iterator[Ratio]:
    """The two sizes take turns of about equal length, since the machine's speed drifts."""
    usual, tenfold = write_spec(folder, OPERATIONS), write_spec(folder, 10 * OPERATIONS)
    small, large = [], []
    for _ in range(3):
        small += [costs_with(usual, folder) for _ in range(10)]
        large.append(costs_with(tenfold, folder))
    for command in ("mock", "test", "diff"):
        before = median_of([costs[command] for costs in small])
        after = median_of([costs[command] for costs in large])
        yield from growth_ratios(f"{command}, operations", before, after)
