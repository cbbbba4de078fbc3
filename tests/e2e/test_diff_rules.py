"""Each rule of the spec diff: an edit that fires it, and the edit back."""

import re

import pytest
from project import ROOT
from spec_edits import GONE, as_json, diff, edited, query, ref, shop

LIST = "paths /orders get"
POST = "paths /orders post"
READ = "paths /orders/{id} get"
LIMIT = f"{LIST} parameters 0"
TOTAL = f"{LIST} responses 200 headers X-Total"
TEXT = {"type": "string"}
HOOK = {"post": {"requestBody": as_json({"type": "object", "required": ["a"]}), "responses": {}}}
KEY = "components securitySchemes key"
BODY = f"{POST} requestBody"
FOUND = f"{READ} responses 200"
BEARER = {"type": "http", "scheme": "bearer"}
TOKENS = {KEY: BEARER, "components securitySchemes staff": BEARER}
PNG, IMAGES = {"contentType": "image/png"}, {"contentType": "image/png, image/jpeg"}


def oauth(*flows):
    return {"type": "oauth2", "flows": {flow: {"tokenUrl": "/token"} for flow in flows}}


def served(url, default, *others):
    return {"url": url, "variables": {"x": {"default": default, "enum": [default, *others]}}}


def with_part(owner, **rules):
    photo = {"type": "string", "format": "binary"}
    schema = {"properties": {"photo": photo, "ids": {"type": "array"}}}
    return {f"{owner} content": {"multipart/form-data": {"schema": schema, "encoding": rules}}}


def typed(owner, *media_types):
    return {f"{owner} content": {name: {"schema": ref("Order")} for name in media_types}}


# What both versions have, the edit, and what is told each way. B: breaks clients. L: loosens tests.
RULES = [
    ({}, {f"{READ}": GONE}, "operation-removed BL", "operation-added"),
    ({}, {f"{LIST} operationId": "orders"}, "operation-id-changed", "operation-id-changed"),
    ({}, {LIST: GONE, "paths /sales": {"get": shop()["paths"]["/orders"]["get"]}},
     "operation-moved B", "operation-moved B"),
    ({}, {f"{LIST} deprecated": True},
     "operation-deprecation-added", "operation-deprecation-removed"),
    ({}, {f"{LIST} x-specgate-pending": "soon"},
     "operation-pending-added L", "operation-pending-removed"),
    ({f"{LIST} x-sunset": "2031-01-01"}, {f"{LIST} x-sunset": "2030-01-01"},
     "sunset-advanced B", "sunset-changed"),
    ({}, {"servers 0 url": "/v2"}, "base-path-changed B", "base-path-changed B"),
    ({}, {"servers": GONE}, "base-path-stated", "base-path-stated"),
    ({}, {"servers +": {"url": "https://eu.example/v1"}}, "server-added", "server-removed B"),
    ({}, {"servers +": {"url": "http://localhost:1/dev"}}, "server-added", "server-removed"),
    ({}, {"servers 0 url": "https://qa.example/v1"}, "server-host-changed", "server-host-changed"),
    ({}, {f"{READ} servers": [{"url": "https://files.example/v1"}]},
     "operation-moved B", "server-host-changed"),
    ({}, {"servers 0 url": "/v1"}, None, None),
    ({"servers 0": served("https://{x}.example/v1", "shop")},
     {"servers 0": served("https://{x}.example/v1", "shop", "eu")},
     "server-added", "server-removed B"),
    ({"servers 0": served("/{x}", "v1", "v2")}, {"servers 0": served("/{x}", "v2", "v1")},
     "server-default-changed B", "server-default-changed B"),
    ({}, {f"{READ} servers": [{"url": "/files"}]}, "base-path-changed B", "base-path-changed B"),
    ({}, {"paths /orders servers": shop()["servers"]}, None, None),
    ({}, {f"{LIMIT} allowReserved": True},
     "parameter-reserved-added", "parameter-reserved-removed B"),
    (with_part(BODY, photo=IMAGES), with_part(BODY, photo=PNG),
     "request-part-type-removed B", "request-part-type-added"),
    (with_part(BODY), with_part(BODY, photo=PNG),
     "request-part-type-removed B", "request-part-type-added"),
    (with_part(BODY), with_part(BODY, photo={"contentType": "application/octet-stream"}),
     None, None),
    (with_part(BODY), with_part(BODY, photo={"headers": {"X-Sum": {"required": True}}}),
     "required-parameter-added B", "parameter-removed BL"),
    (with_part(FOUND, photo=PNG), with_part(FOUND, photo=IMAGES),
     "response-part-type-added B", "response-part-type-removed"),
    (with_part(FOUND), with_part(FOUND, ids={"explode": False}),
     "response-encoding-changed B", "response-encoding-changed B"),
    ({}, typed(BODY, "application/json; version=2"),
     "request-media-parameter-added B", "request-media-parameter-removed"),
    ({}, typed(FOUND, "application/json; version=2"),
     "response-media-parameter-added", "response-media-parameter-removed BL"),
    ({}, typed(FOUND, "application/json", "application/json; version=2"),
     "response-media-type-added L", "response-media-type-removed BL"),
    (typed(FOUND, "text/csv; a=1; b=2"), typed(FOUND, 'TEXT/CSV;b="2";charset=UTF-8;a=1'),
     None, None),
    (typed(FOUND, "text/xml"), {"components schemas Order properties id xml": {"attribute": True}},
     "xml-node-changed B", "xml-node-changed B"),
    (typed(FOUND, "text/xml"), {"components schemas Order xml": {"name": "Order"}}, None, None),
    (TOKENS, {f"{POST} security": [{"staff": []}]}, "security-changed BL", "security-changed BL"),
    (TOKENS, {f"{POST} security +": {"staff": []}}, "security-relaxed L", "security-tightened B"),
    ({}, {f"{READ} x-max-latency-ms": 500}, "latency-raised L", "latency-lowered"),
    ({}, {f"{READ} x-max-latency-ms": GONE}, "latency-raised L", "latency-lowered"),
    ({}, {f"{LIST} parameters +": query("q", TEXT)}, "parameter-added", "parameter-removed BL"),
    ({}, {f"{LIST} parameters +": query("q", TEXT, required=True)},
     "required-parameter-added B", "parameter-removed BL"),
    ({}, {f"{LIMIT} required": True},
     "parameter-required-added B", "parameter-required-removed L"),
    ({}, {f"{LIST} parameters 1 explode": False},
     "parameter-style-changed B", "parameter-style-changed B"),
    ({}, {f"{LIMIT} allowEmptyValue": True},
     "parameter-empty-value-added L", "parameter-empty-value-removed B"),
    ({}, {f"{LIMIT} deprecated": True},
     "parameter-deprecation-added", "parameter-deprecation-removed"),
    ({}, {f"{LIMIT} schema x-specgate-pending": "soon"},
     "parameter-pending-added L", "parameter-pending-removed"),
    ({}, {f"{LIMIT} schema maximum": 50},
     "request-maximum-changed B", "request-maximum-changed L"),
    ({}, {f"{LIMIT} schema default": 10},
     "request-default-changed B", "request-default-changed B"),
    ({}, {f"{LIMIT} schema default": GONE}, "request-default-removed B", "request-default-added"),
    ({}, {f"{READ} parameters 0 schema": TEXT},
     "request-type-changed L", "request-type-changed BL"),
    ({f"{LIMIT} schema enum": [20, 50]}, {f"{LIMIT} schema enum": [20]},
     "request-enum-value-removed BL", "request-enum-value-added"),
    ({f"{LIMIT} examples": {"few": {"value": 1}}}, {f"{LIMIT} examples": GONE},
     "example-removed L", None),
    ({f"{LIMIT} schema": TEXT}, {f"{LIMIT} schema": GONE}, None, None),
    ({}, {f"{POST} requestBody": GONE}, "request-body-removed BL", "required-request-body-added B"),
    ({}, {f"{LIST} requestBody": as_json(TEXT)}, "request-body-added", "request-body-removed BL"),
    ({}, {f"{POST} requestBody required": False},
     "request-body-required-removed L", "request-body-required-added B"),
    ({}, {f"{POST} requestBody content text/csv": {}},
     "request-media-type-added", "request-media-type-removed BL"),
    ({f"{POST} requestBody content multipart/form-data": {
        "schema": {"properties": {"tags": {"type": "array"}}}}},
     {f"{POST} requestBody content multipart/form-data encoding": {"tags": {"explode": False}}},
     "request-encoding-changed B", "request-encoding-changed B"),
    ({}, {f"{READ} responses 409": {}}, "status-added L", "status-removed"),
    ({}, {f"{READ} responses 202": {}}, "status-added L", "status-removed B"),
    ({}, {f"{READ} responses 500": {}}, "status-added", "status-removed"),
    ({f"{READ} responses default": {}}, {f"{READ} responses 409": {}},
     "status-added", "status-removed"),
    ({}, {f"{READ} responses 404 x-specgate-pending": "soon"},
     "status-pending-added L", "status-pending-removed"),
    ({}, {f"{READ} responses 200": {}}, "response-body-removed BL", "response-body-added"),
    ({}, {f"{READ} responses 200 content text/csv": {}},
     "response-media-type-added L", "response-media-type-removed BL"),
    ({}, {f"{POST} responses 201 links": {"all": {"operationId": "listOrders"}}},
     None, "link-removed L"),
    ({}, {TOTAL: GONE}, "header-removed BL", "header-added"),
    ({f"{TOTAL} required": True}, {TOTAL: GONE}, "header-removed BL", "required-header-added"),
    ({}, {f"{TOTAL} required": True}, "header-required-added", "header-required-removed BL"),
    ({}, {f"{TOTAL} deprecated": True}, "header-deprecation-added", "header-deprecation-removed"),
    ({}, {f"{TOTAL} x-specgate-pending": "soon"},
     "header-pending-added L", "header-pending-removed"),
    ({f"{TOTAL} schema": {"type": "object"}}, {f"{TOTAL} explode": True},
     "header-style-changed B", "header-style-changed B"),
    ({}, {f"{TOTAL} schema minimum": 0}, "response-minimum-added", "response-minimum-removed BL"),
    ({}, {f"{POST} security": GONE}, "security-removed L", "security-added B"),
    ({}, {f"{POST} security 0 key": ["write"]}, "security-tightened B", "security-relaxed L"),
    ({}, {f"{KEY} in": "query"}, "security-changed BL", "security-changed BL"),
    ({KEY: oauth("password")}, {KEY: oauth("password", "clientCredentials")},
     "security-flow-added", "security-flow-removed B"),
    ({}, {"webhooks": {"paid": HOOK}}, "webhook-added", "webhook-removed B"),
    ({}, {f"{POST} callbacks": {"done": {"{$request.body#/url}": HOOK}}},
     "webhook-added", "webhook-removed B"),
    ({"webhooks": {"paid": HOOK}},
     {"webhooks paid post requestBody": as_json({"type": "object"})},
     "request-required-removed B", "request-required-added"),
]


def told(changes):
    return [
        f"{change['rule']} {'B' * change['breaking']}{'L' * change['loosens_tests']}".strip()
        for change in changes
    ]


@pytest.mark.parametrize("shared_edits, edits, forth, back", RULES)
def test_an_edit_fires_its_rule_and_no_other(empty, shared_edits, edits, forth, back):
    old = edited(shop(), shared_edits)
    new = edited(old, edits)
    changes = diff(empty, old, new)
    assert told(changes) == ([forth] if forth else [])
    assert all(change["old"]["line"] and change["new"]["line"] for change in changes)
    assert told(diff(empty, new, old)) == ([back] if back else [])


def test_every_rule_of_the_table_is_tested_and_in_the_manual():
    rules = re.findall(r'\{"([a-z-]+)", (?:yes|no)', (ROOT / "specs/diff/rules.cpp").read_text())
    tested = {text.split()[0] for row in RULES for text in row[2:] if text}
    manual = (ROOT / "docs/reference/spec-changes.md").read_text()
    assert len(rules) > 50
    assert [rule for rule in rules if rule not in tested] == []
    assert [rule for rule in rules if f"`{rule}`" not in manual] == []


@pytest.mark.parametrize("charset", ["; charset=utf-8", ""])
def test_another_charset_is_another_media_type(empty, charset):
    old = edited(shop(), typed(FOUND, "text/csv" + charset))
    new = edited(shop(), typed(FOUND, "text/csv; charset=utf-16"))
    assert "response-media-type-removed BL" in told(diff(empty, old, new))


def test_two_schemes_may_be_renamed_at_once_but_not_merged(empty):
    def secured(first, second):
        return edited(shop(), {
            "components securitySchemes": {first: BEARER, second: BEARER},
            f"{POST} security": [{first: []}], f"{READ} security": [{second: []}],
        })

    assert diff(empty, secured("a", "b"), secured("z", "y")) == []
    assert told(diff(empty, secured("a", "b"), secured("z", "z"))) == ["security-changed BL"]


@pytest.mark.parametrize("edits, rule", [
    ({"host": "other.example"}, "server-host-changed"),
    ({"schemes": ["https"]}, "server-removed B"),
    ({"paths /a get schemes": ["https"]}, "server-removed B"),
    ({"basePath": "/v2"}, "base-path-changed B"),
])
def test_swagger_2_has_servers_too(empty, edits, rule):
    old = {"swagger": "2.0", "host": "shop.example", "schemes": ["http", "https"],
           "paths": {"/a": {"get": {"responses": {}}}}}
    assert rule in told(diff(empty, old, edited(old, edits)))


def test_a_status_that_is_left_to_a_looser_default_loosens(empty):
    strict = as_json({"type": "object", "required": ["code"]})
    old = edited(shop(), {f"{READ} responses 404": strict})
    new = edited(old, {
        f"{READ} responses 404": GONE, f"{READ} responses default": as_json({"type": "object"}),
    })
    assert "response-required-removed BL" in told(diff(empty, old, new))


def test_a_new_heir_of_a_discriminator_is_harmless_and_its_loss_is_not(empty):
    old = edited(shop(), {"components schemas Order discriminator": {"propertyName": "kind"}})
    gift = {"allOf": [ref("Order"), {"required": ["card"]}]}
    new = edited(old, {"components schemas Gift": gift})
    assert set(told(diff(empty, old, new))) == {
        "request-alternative-added", "response-alternative-added",
    }
    assert set(told(diff(empty, new, old))) == {
        "request-alternative-removed BL", "response-alternative-removed BL",
    }


def test_a_new_optional_property_is_harmless_both_ways(empty):
    new = edited(shop(), {"components schemas Order properties gift": {"type": "boolean"}})
    assert set(told(diff(empty, shop(), new))) == {
        "request-property-added", "response-property-added",
    }


def test_a_required_read_only_property_concerns_responses_alone(empty):
    new = edited(shop(), {"components schemas Order required": ["total"]})
    assert set(told(diff(empty, shop(), new))) == {"response-required-removed BL"}
