"""Rewrites that keep a spec's meaning are no change, alone or in any seeded combination."""

import json
import random

import pytest
import yaml
from spec_edits import diff, diff_files, edited, query, ref, shop


def each_object(value):
    children = value.values() if isinstance(value, dict) else value
    for child in list(children):
        if isinstance(child, (dict, list)):
            yield from each_object(child)
    if isinstance(value, dict):
        yield value


def each_schema(spec):
    kinds = ("string", "integer", "number", "array", "object")
    return [part for part in each_object(spec) if part.get("type") in kinds]


def replaced(spec, old, new):
    return json.loads(json.dumps(spec).replace(old, new))


def reorder(spec, chance):
    for part in each_object(spec):
        for key in chance.sample(sorted(part), len(part)):
            part[key] = part.pop(key)
            if key in ("required", "enum", "parameters") and isinstance(part[key], list):
                chance.shuffle(part[key])
    return spec


def extract(spec, chance):
    schemas = spec["components"]["schemas"]
    for schema in chance.sample(each_schema(spec), 3):
        name = f"Part{len(schemas)}"
        schemas[name] = dict(schema)
        schema.clear()
        schema.update(ref(name))
    return spec


def split_into_all_of(spec, chance):
    schema = chance.choice([part for part in each_schema(spec) if part.get("properties")])
    name = chance.choice(sorted(schema["properties"]))
    moved = {"type": "object", "properties": {name: schema["properties"].pop(name)}}
    schema.setdefault("allOf", []).append(moved)
    return spec


def rename_component(spec, _):
    return replaced(spec, 'Line"', 'Position"')


def rename_path_parameter(spec, _):
    spec = replaced(spec, "{id}", "{orderId}")
    for part in each_object(spec):
        if part.get("in") == "path":
            part["name"] = "orderId"
    return spec


def rename_scheme_and_header(spec, _):
    return replaced(replaced(spec, '"key"', '"token"'), "X-Total", "x-total")


def move_base_path(spec, _):
    spec["servers"] = [{"url": "https://SHOP.example:443"}]
    spec["paths"] = {"/v1" + path: item for path, item in spec["paths"].items()}
    return spec


def hoist_parameters(spec, _):
    item = next(item for path, item in spec["paths"].items() if "{" in path)
    item["parameters"] = item["get"].pop("parameters")
    return spec


def describe(spec, chance):
    chance.choice(each_schema(spec))["description"] = "Read me."
    return spec


def to_3_1(spec):
    spec["openapi"] = "3.1.0"
    for schema in each_schema(spec):
        if schema.pop("nullable", False):
            schema["type"] = [schema["type"], "null"]
        if schema.pop("exclusiveMinimum", False):
            schema["exclusiveMinimum"] = schema.pop("minimum")
    return spec


def to_2_0(spec):
    for part in each_object(spec["paths"]):
        if "content" in part:
            part["schema"] = part.pop("content")["application/json"]["schema"]
        elif "requestBody" in part:
            part["parameters"] = [{"name": "order", "in": "body", **part.pop("requestBody")}]
        elif "schema" in part and (part.get("in") or part["schema"] == {"type": "integer"}):
            part.update(part.pop("schema"), collectionFormat="multi")
    spec.update(swagger="2.0", basePath="/v1", definitions=spec["components"]["schemas"])
    spec["securityDefinitions"] = spec.pop("components")["securitySchemes"]
    del spec["openapi"], spec["servers"]
    return replaced(replaced(spec, "components/schemas", "definitions"), "nullable", "x-nullable")


REWRITES = [reorder, extract, split_into_all_of, rename_component, rename_path_parameter,
            rename_scheme_and_header, move_base_path, hoist_parameters, describe]


def rewritten(spec, seed):
    chance = random.Random(seed)
    for rewrite in chance.sample(REWRITES, chance.randint(0, len(REWRITES))):
        spec = rewrite(spec, chance)
    return to_3_1(spec) if chance.random() < 0.5 else spec


def test_rewrites_are_no_change(empty):
    for seed in range(40):
        assert diff(empty, rewritten(shop(), seed), rewritten(shop(), seed + 1000)) == [], seed


PAGE = {"type": "integer"}


def with_query(*parameters):
    return edited(shop(), {"paths /orders get parameters": list(parameters)})


def paging(page=PAGE, **keys):
    return {"type": "object", "properties": {"page": page, "size": PAGE}, **keys}


@pytest.mark.parametrize("style, name", [("form", "{}"), ("deepObject", "paging[{}]")])
def test_gathering_parameters_in_an_exploded_object_is_no_change(empty, style, name):
    apart = with_query(query(name.format("page"), PAGE), query(name.format("size"), PAGE))
    together = with_query(query("paging", paging(), style=style, explode=True))
    assert diff(empty, apart, together) == diff(empty, together, apart) == []


@pytest.mark.parametrize(
    "group",
    [query("paging", paging(PAGE | {"maximum": 9})), query("paging", paging(), explode=False),
     query("paging", paging(required=["page"])), query("paging", paging(maxProperties=1)),
     query("paging", paging(required=["page"]), required=True)],
)
def test_gathering_parameters_does_not_hide_a_breaking_change(empty, group):
    apart = with_query(query("page", PAGE), query("size", PAGE))
    assert any(change["breaking"] for change in diff(empty, apart, with_query(group)))


def test_rewrites_do_not_hide_a_change(empty):
    looser = {"components schemas Line properties sku pattern": "^[A-Z0-9]+$"}
    for seed in range(20):
        changes = diff(empty, shop(), rewritten(edited(shop(), looser), seed))
        assert {change["rule"] for change in changes} == {
            "request-pattern-changed", "response-pattern-changed",
        }, seed


@pytest.mark.parametrize("other", [shop, lambda: to_3_1(shop())])
def test_converting_to_or_from_swagger_2_is_no_change(empty, other):
    assert diff(empty, to_2_0(shop()), other()) == []
    assert diff(empty, other(), to_2_0(shop())) == []


def test_yaml_in_several_files_is_the_same_as_json_in_one(empty):
    spec = replaced(shop(), "#/components/schemas/", "schemas.yaml#/")
    empty.write("old.json", shop())
    empty.write("schemas.yaml", yaml.safe_dump(spec["components"].pop("schemas")))
    empty.write("new.yaml", yaml.safe_dump(spec))
    assert diff_files(empty, "old.json", "new.yaml") == {
        "format": 1, "changes": [], "prose_changes": 0,
    }
