"""The schema evaluator beside ajv and valijson, on the response examples of GitHub's spec."""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from measuring import GITHUB_SPEC, PEERS, ROOT, Command, Ratio, words

ROUNDS = 100
ANNOTATIONS = ("description", "title", "example", "examples", "default", "discriminator")


def as_json_schema(schema: dict[str, Any]) -> dict[str, Any]:
    """In the words that draft 7 and 2020-12 share, since valijson knows no OpenAPI."""
    if "$ref" in schema:
        return {"$ref": schema["$ref"].replace("components/schemas", "definitions")}
    plain = {key: value for key, value in schema.items() if key not in ANNOTATIONS}
    if plain.pop("nullable", False) and "type" in plain:
        plain["type"] = [plain["type"], "null"]
    for key, value in plain.items():
        if key == "properties":
            plain[key] = {name: as_json_schema(part) for name, part in value.items()}
        elif key in ("allOf", "anyOf", "oneOf"):
            plain[key] = [as_json_schema(part) for part in value]
        elif key in ("items", "additionalProperties") and isinstance(value, dict):
            plain[key] = as_json_schema(value)
    return plain


def inlined(value: Any, definitions: dict[str, Any]) -> Any:
    """valijson compiles one document at a time."""
    if isinstance(value, list):
        return [inlined(item, definitions) for item in value]
    if isinstance(value, dict) and isinstance(value.get("$ref"), str):
        return inlined(definitions[value["$ref"].split("/")[-1]], definitions)
    if isinstance(value, dict):
        return {key: inlined(member, definitions) for key, member in value.items()}
    return value


def each_example(spec: dict[str, Any]) -> Iterator[tuple[dict[str, Any], Any]]:
    operations = [part for item in spec["paths"].values() for part in item.values()]
    for operation in operations:
        for response in operation["responses"].values() if "responses" in operation else []:
            content = response.get("content", {}).get("application/json", {})
            for example in list(content.get("examples", {}).values())[:1]:
                name = example.get("$ref", "").split("/")[-1]
                if "schema" in content:
                    found = spec["components"]["examples"].get(name, example)
                    yield as_json_schema(content["schema"]), found["value"]


def write_cases(folder: Path) -> None:
    spec = json.loads(GITHUB_SPEC.read_text())
    named = {name: as_json_schema(part) for name, part in spec["components"]["schemas"].items()}
    schemas, bodies = zip(*each_example(spec))
    (folder / "schemas.json").write_text(json.dumps({"definitions": named, "cases": schemas}))
    (folder / "inlined.json").write_text(json.dumps(inlined(list(schemas), named)))
    (folder / "bodies.json").write_text(json.dumps(bodies))


def timings(command: Command, folder: Path) -> dict[str, float]:
    """The seconds to `compile` and to `evaluate`, and how many bodies are `valid`."""
    environment = {**os.environ, "NODE_PATH": str(PEERS)}
    output = subprocess.check_output(words([*command, ROUNDS]), cwd=folder, env=environment)
    return dict(json.loads(output))


def describe(run: dict[str, float]) -> str:
    return f"{run['compile']:.2f} + {run['evaluate']:.2f} s, {run['valid']} valid"


def ratios(folder: Path) -> Iterator[Ratio]:
    write_cases(folder)
    program = ROOT / "build" / "evaluate_bodies"
    ours = timings([program, "specgate"], folder)
    ajv = timings(["node", Path(__file__).with_name("evaluate_bodies.js")], folder)
    ratio = (ajv["compile"] + ajv["evaluate"]) / (ours["compile"] + ours["evaluate"])
    yield Ratio("ajv's time to ours", f"{describe(ajv)}; {describe(ours)}", ratio, 1)

    # valijson does not check the formats that these schemas use most.
    ours = timings([program, "specgate-without-formats"], folder)
    valijson = timings([program, "valijson"], folder)
    figures = f"{describe(valijson)}; {describe(ours)}"
    ratio = valijson["evaluate"] / ours["evaluate"]
    yield Ratio("valijson's evaluation to ours", figures, ratio, 10)
