"""A spec to edit, and `specgate diff` between two versions of one."""

import copy
import json

from project import check_format


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def as_json(schema):
    return {"content": {"application/json": {"schema": schema}}}


def query(name, schema, **keys):
    return {"name": name, "in": "query", "schema": schema, **keys}


def shop():
    order = {
        "type": "object",
        "required": ["id", "total"],
        "properties": {
            "id": {"type": "integer", "readOnly": True},
            "total": {"type": "number", "minimum": 0, "exclusiveMinimum": True},
            "state": {"type": "string", "enum": ["open", "paid"]},
            "note": {"type": "string", "nullable": True, "maxLength": 20},
            "lines": {"type": "array", "items": ref("Line")},
        },
    }
    line = {
        "type": "object",
        "required": ["sku"],
        "properties": {
            "sku": {"type": "string", "pattern": "^[A-Z]+$"},
            "parts": {"type": "array", "items": ref("Line")},
        },
    }
    listing = {
        "operationId": "listOrders",
        "parameters": [
            query("limit", {"type": "integer", "maximum": 100, "default": 20}),
            query("tags", {"type": "array", "items": {"type": "string"}}),
        ],
        "responses": {
            "200": {
                "headers": {"X-Total": {"schema": {"type": "integer"}}},
                **as_json({"type": "array", "items": ref("Order")}),
            }
        },
    }
    creating = {
        "security": [{"key": []}],
        "requestBody": {"required": True, **as_json(ref("Order"))},
        "responses": {"201": as_json(ref("Order")), "400": {}},
    }
    reading = {
        "x-max-latency-ms": 200,
        "parameters": [{"name": "id", "in": "path", "schema": {"type": "integer"}}],
        "responses": {"200": as_json(ref("Order")), "404": {}},
    }
    return {
        "openapi": "3.0.3",
        "info": {"title": "Shop", "version": "1"},
        "servers": [{"url": "https://shop.example/v1"}],
        "paths": {"/orders": {"get": listing, "post": creating}, "/orders/{id}": {"get": reading}},
        "components": {
            "schemas": {"Order": order, "Line": line},
            "securitySchemes": {"key": {"type": "apiKey", "in": "header", "name": "X-Key"}},
        },
    }


GONE = object()


def edited(spec, edits):
    """A copy with each value put at its path, whose steps are separated by spaces."""
    spec = copy.deepcopy(spec)
    for path, value in edits.items():
        *steps, last = path.split()
        owner = spec
        for step in steps:
            owner = owner[int(step) if isinstance(owner, list) else step]
        if isinstance(owner, list) and last == "+":
            owner.append(value)
        elif value is GONE:
            del owner[int(last) if isinstance(owner, list) else last]
        else:
            owner[int(last) if isinstance(owner, list) else last] = value
    return spec


def diff_files(project, old, new, folder="."):
    process = project.spawn("diff", old, new, "--format=json", folder=folder)
    output, errors = process.communicate(timeout=120)
    assert process.returncode in (0, 1), errors
    changes = json.loads(output)["changes"]
    assert process.returncode == any(change["breaking"] for change in changes)
    return check_format(json.loads(output), "diff")


def diff(project, old, new):
    project.write("old.json", old)
    project.write("new.json", new)
    return diff_files(project, "old.json", "new.json")["changes"]
