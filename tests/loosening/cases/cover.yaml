# Loosened tests beside edits to a spec. change_cases_test.cpp explains the form.
repository:
  openapi.yaml: |
    openapi: 3.1.0
    paths:
      /orders:
        get:
          description: All orders.
          parameters: [{name: limit, in: query, schema: {type: integer, maximum: 50}}]
          responses:
            "200":
              content:
                application/json:
                  schema: {type: array, items: {required: [sku], properties: {sku: {}, total: {maximum: 101}}}}
            "400": {}
        post:
          security: [{key: []}]
          requestBody:
            content:
              application/json:
                schema: {required: [sku, count], properties: {sku: {}, count: {minimum: 1}, size: {enum: [s, m]}}}
          responses: {"201": {}, "401": {}, "409": {}, "422": {}}
      /orders/{id}:
        get:
          responses:
            "200":
              headers:
                ETag: {required: true, schema: {type: string}}
                X-Quota: {schema: {type: integer, maximum: 60}}
              content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}
            "404":
              content: {application/json: {schema: {required: [reason], properties: {reason: {}}}}}
    components:
      securitySchemes: {key: {type: http, scheme: bearer}}
      schemas:
        Order:
          required: [id, note, sku]
          properties:
            id: {type: integer}
            sku: {type: string}
            note: {type: string, description: Free text.}
            state: {type: string, enum: [open, paid]}
            total: {type: integer, minimum: 10, maximum: 100}
            tags: {type: array, maxItems: 3}
            buyer: {allOf: [{required: [name]}, {properties: {name: {type: string}, note: {}}}]}
  tests/test_orders.py: |
    import pytest

    def test_one(client):
        r = client.get("/orders/7")
        assert r.status_code == 200
        order = r.json()
        assert "note" in order
        assert order["sku"] == "a-1"
        assert isinstance(order["id"], int)
        assert order["state"] in ("open", "paid")
        assert 10 <= order["total"] <= 100
        assert len(order["tags"]) <= 3
        assert order["buyer"]["name"] is not None
        assert "ETag" in r.headers
        assert int(r.headers["x-quota"]) <= 60
        assert r.headers["Content-Type"] == "application/json"

    def test_new(client):
        assert client.get("/orders/8").json()["state"] == "open"

    def test_keys(client):
        assert client.get("/orders/9").json()["buyer"] == {"name": "Ann", "note": "x"}

    def test_list(client):
        for order in client.get("/orders").json():
            assert "sku" in order

    def test_missing(client):
        r = client.get("/orders/0")
        assert r.status_code == 404
        assert r.json()["reason"]

    def test_limit(client):
        assert client.get("/orders?limit=60").status_code == 400

    def test_count(client):
        assert client.post("/orders", json={"sku": make_sku()}).status_code == 422

    @pytest.mark.parametrize("size", [
        "s",
        "m",
    ])
    def test_size(client, size):
        assert client.post("/orders", json={"sku": "a", "count": 1, "size": size}).status_code == 201

    def test_twice(client):
        assert client.post("/orders", json=TAKEN).status_code == 409

    def test_anonymous(visitor):
        assert visitor.post("/orders").status_code == 401

covered:
  a field is optional:
    tests/test_orders.py: &no_note ['assert "note" in order', pass]
    openapi.yaml: &note_optional ["[id, note, sku]", "[id, sku]"]
    says: GET /orders/{id} no longer requires `/note`
  a field is gone:
    tests/test_orders.py: &no_total ['assert 10 <= order["total"] <= 100', pass]
    openapi.yaml: ["total: {type: integer, minimum: 10, maximum: 100}", ""]
    says: no longer has `/total`
  a field is gone, and so is its test:
    base: &tags_test
      tests/test_tags.py: "def test_tags(c):\n    r = c.get('/orders/1')\n    assert r.status_code == 200\n    assert r.json()['tags']\n"
    tests/test_tags.py: null
    openapi.yaml: ["tags: {type: array, maxItems: 3}", ""]
  an optional field is checked where it is there:
    tests/test_orders.py: &guarded_sku ['assert order["sku"]', 'if "sku" in order: assert order["sku"]']
    openapi.yaml: &sku_optional ["[id, note, sku]", "[id, note]"]
  a nested field may be null:
    tests/test_orders.py: &no_name ['assert order["buyer"]["name"] is not None', pass]
    openapi.yaml: ["name: {type: string}", "name: {type: [string, 'null']}"]
    says: now allows `/buyer/name` to be null
  a nested field is optional: {tests/test_orders.py: *no_name, openapi.yaml: ["{required: [name]}", "{}"]}
  a field of every item: {tests/test_orders.py: &no_item_sku ['assert "sku" in order', pass], openapi.yaml: &item_sku_optional ["required: [sku],", ""]}
  a field of an error: {tests/test_orders.py: ['assert r.json()["reason"]', pass], openapi.yaml: ["required: [reason], ", ""]}
  a key of an expected object:
    tests/test_orders.py: &no_buyer_note [', "note": "x"', ""]
    openapi.yaml: [", note: {}}", "}"]
  one more type:
    tests/test_orders.py: &id_or_text ['"id"], int)', '"id"], (int, str))']
    openapi.yaml: &id_wider ["id: {type: integer}", "id: {type: [integer, string]}"]
    says: now allows `/id` to be a string
  another type: {tests/test_orders.py: &id_text ['"id"], int)', '"id"], str)'], openapi.yaml: ["id: {type: integer}", "id: {type: string}"]}
  one more value:
    tests/test_orders.py: &state_held ['"open", "paid")', '"open", "paid", "held")']
    openapi.yaml: &enum_held ["[open, paid]", "[open, paid, held]"]
    says: now allows `/state` to be "held"
  any value: {tests/test_orders.py: &no_state ['assert order["state"] in ("open", "paid")', pass], openapi.yaml: [", enum: [open, paid]", ""]}
  a new value is expected: {tests/test_orders.py: ['== "open"', '== "held"'], openapi.yaml: *enum_held}
  the expected value is gone: {tests/test_orders.py: &now_paid ['== "open"', '== "paid"'], openapi.yaml: ["[open, paid]", "[paid]"]}
  a higher bound:
    tests/test_orders.py: &total_500 ["<= 100", "<= 500"]
    openapi.yaml: &maximum_500 ["maximum: 100", "maximum: 500"]
    says: now allows `/total` to be 500
  the spec goes further: {tests/test_orders.py: *total_500, openapi.yaml: ["maximum: 100", "maximum: 900"]}
  a lower bound: {tests/test_orders.py: &total_from_5 ["10 <=", "5 <="], openapi.yaml: &minimum_0 ["minimum: 10", "minimum: 0"]}
  one of two bounds is gone: {tests/test_orders.py: [" <= 100", ""], openapi.yaml: &no_maximum [", maximum: 100", ""]}
  more items: {tests/test_orders.py: &tags_5 ["<= 3", "<= 5"], openapi.yaml: ["maxItems: 3", "maxItems: 5"]}
  a header is optional:
    tests/test_orders.py: &no_etag ['assert "ETag" in r.headers', pass]
    openapi.yaml: ["required: true, ", ""]
    says: no longer requires the header `ETag`
  a header is gone: {tests/test_orders.py: *no_etag, openapi.yaml: ["ETag:", "Date:"]}
  a header's bound: {tests/test_orders.py: &quota_90 ["<= 60", "<= 90"], openapi.yaml: ["maximum: 60", "maximum: 90"]}
  one more media type:
    tests/test_orders.py: &or_csv ['== "application/json"', 'in ("application/json", "text/csv")']
    openapi.yaml: ["{application/json: {schema: {$ref", "{text/csv: {}, application/json: {schema: {$ref"]
  a parameter's bound:
    tests/test_orders.py: &limit_passes ["== 400", "== 200"]
    openapi.yaml: ["maximum: 50", "maximum: 60"]
    says: now accepts this request
  a request needs a field no more: {tests/test_orders.py: &count_passes ["== 422", "== 201"], openapi.yaml: ["[sku, count]", "[sku]"]}
  a request through a plain connection:
    base: {tests/test_orders.py: ['client.post("/orders", json={"sku": make_sku()})', 'client.request("POST", "/orders", json.dumps({"sku": "a"}), {"Accept": "*/*"})']}
    tests/test_orders.py: *count_passes
    openapi.yaml: ["[sku, count]", "[sku]"]
  a request may not hold a value any more:
    tests/test_orders.py: &no_size_m ["    \"m\",\n", ""]
    openapi.yaml: ["[s, m]", "[s]"]
    says: now refuses this request
  a status is gone: {tests/test_orders.py: &no_409 ["assert client.post(\"/orders\", json=TAKEN).status_code == 409", pass], openapi.yaml: ['"409": {}, ', ""]}
  a status gives way to one that was there: {tests/test_orders.py: ["== 409", "== 422"], openapi.yaml: ['"409": {}, ', ""]}
  no credentials are needed: {tests/test_orders.py: &anonymous_passes ["== 401", "== 201"], openapi.yaml: ["[{key: []}]", "[]"]}
  a field becomes an object:
    tests/test_orders.py: ['order["sku"] == "a-1"', 'order["sku"]["code"] == "a-1"']
    openapi.yaml: &sku_object ["sku: {type: string}", "sku: {type: object, properties: {code: {type: string}}}"]
    says: now has an object as `/sku`
  a field becomes an object, which is expected whole:
    tests/test_orders.py: ['order["sku"] == "a-1"', 'order["sku"] == {"code": "a-1"}']
    openapi.yaml: *sku_object
    says: now has an object as `/sku`
  an input is gone, and so is its test:
    base: &size_test
      tests/test_size.py: "def test_small(c):\n    assert c.post('/orders', json={'sku': 'a', 'count': 1, 'size': 's'}).status_code == 201\n"
    tests/test_size.py: null
    openapi.yaml: [", size: {enum: [s, m]}", ""]
    says: POST /orders no longer takes `/size`
  a snapshot loses a field that is gone:
    base: &snapshot {tests/test_view.py: "get('/orders/7', 'order.golden')", tests/order.golden: '{"id": 1, "tags": []}'}
    tests/order.golden: &no_tags [', "tags": []', ""]
    openapi.yaml: ["tags: {type: array, maxItems: 3}", ""]

uncovered:
  no change: {tests/test_orders.py: *no_note, says: "GET /orders/{id} still requires `/note`"}
  a test is gone, and its field is not: {base: *tags_test, tests/test_tags.py: null, openapi.yaml: *note_optional}
  prose alone: {tests/test_orders.py: *no_note, openapi.yaml: [Free text., Optional.]}
  another field: {tests/test_orders.py: *no_note, openapi.yaml: *sku_optional}
  a namesake further in: {tests/test_orders.py: *no_note, openapi.yaml: [", note: {}}", "}"]}
  a namesake further out: {tests/test_orders.py: *no_buyer_note, openapi.yaml: *note_optional}
  a field of another operation: {tests/test_orders.py: *guarded_sku, openapi.yaml: *item_sku_optional}
  an item of another operation: {tests/test_orders.py: *no_item_sku, openapi.yaml: *sku_optional}
  a field of the request: {tests/test_orders.py: *guarded_sku, openapi.yaml: ["[sku, count]", "[count]"]}
  guarded by something else:
    tests/test_orders.py: ['assert order["sku"]', 'if lucky(): assert order["sku"]']
    openapi.yaml: *sku_optional
  swallowed:
    tests/test_orders.py: ['assert "note" in order', "try: assert \"note\" in order\n    except AssertionError: pass"]
    openapi.yaml: *note_optional
  optional, and still of its type: {tests/test_orders.py: &no_id ['assert isinstance(order["id"], int)', pass], openapi.yaml: ["[id, note, sku]", "[note, sku]"]}
  a type that the spec lacks: {tests/test_orders.py: *id_or_text, says: does not allow `/id` to be a string}
  another type that the spec lacks: {tests/test_orders.py: *id_text}
  two types are not all: {tests/test_orders.py: *no_id, openapi.yaml: *id_wider}
  another new value: {tests/test_orders.py: *state_held, openapi.yaml: ["[open, paid]", "[open, paid, lost]"]}
  fewer values: {tests/test_orders.py: *state_held, openapi.yaml: ["[open, paid]", "[open]"]}
  one more value is not any: {tests/test_orders.py: *no_state, openapi.yaml: *enum_held}
  another value of the list is expected: {tests/test_orders.py: *now_paid, says: already allowed}
  a value that the spec refuses is expected: {tests/test_orders.py: ['== "a-1"', "== 7"], says: does not allow `/sku` to be 7}
  a size that is no number is expected:
    base: {tests/test_orders.py: ["<= 3", "== 3"]}
    tests/test_orders.py: ["== 3", '== "3"']
  a bound, not far enough: {tests/test_orders.py: *total_500, openapi.yaml: ["maximum: 100", "maximum: 499"], says: does not allow `/total` to be 500}
  a bound, the other way: {tests/test_orders.py: *total_500, openapi.yaml: ["maximum: 100", "maximum: 50"]}
  the other bound: {tests/test_orders.py: *total_500, openapi.yaml: *minimum_0}
  the other bound, below: {tests/test_orders.py: *total_from_5, openapi.yaml: *maximum_500}
  the bound of another operation: {tests/test_orders.py: *total_500, openapi.yaml: ["maximum: 101", "maximum: 500"]}
  a bound that the spec had all along:
    base: {openapi.yaml: *maximum_500}
    tests/test_orders.py: *total_500
  both bounds go, and the spec keeps one: {tests/test_orders.py: *no_total, openapi.yaml: *no_maximum}
  the value is clamped: {tests/test_orders.py: ['<= order["total"] <=', '<= min(order["total"], 100) <='], openapi.yaml: *maximum_500}
  more items, not far enough: {tests/test_orders.py: *tags_5, openapi.yaml: ["maxItems: 3", "maxItems: 4"]}
  another header: {tests/test_orders.py: *no_etag, openapi.yaml: ["X-Quota:", "X-Limit:"]}
  a header's bound, not far enough: {tests/test_orders.py: *quota_90, openapi.yaml: ["maximum: 60", "maximum: 70"]}
  a media type that the spec lacks: {tests/test_orders.py: *or_csv}
  a parameter's bound, not far enough: {tests/test_orders.py: *limit_passes, openapi.yaml: ["maximum: 50", "maximum: 55"], says: still refuses this request}
  a request needs another field no more: {tests/test_orders.py: *count_passes, openapi.yaml: ["[sku, count]", "[count]"]}
  a request is valid, and a crash is accepted: {tests/test_orders.py: ["== 422", "in (201, 500)"], openapi.yaml: ["[sku, count]", "[sku]"]}
  a request may hold one more value: {tests/test_orders.py: *no_size_m, openapi.yaml: ["[s, m]", "[s, m, l]"]}
  another status is gone: {tests/test_orders.py: *no_409, openapi.yaml: ['"401": {}, ', ""], says: still documents status 409}
  credentials are still needed: {tests/test_orders.py: *anonymous_passes, says: still needs credentials}
  the base path moves into the path, which removes nothing:
    base: &timed
      openapi.yaml: "openapi: 3.1.0\nservers: [{url: /api}]\npaths: {/orders: {get: {operationId: list, x-max-latency-ms: 200}}}\n"
      tests/test_orders.py: "def test_fast(client):\n    assert client.get('/api/orders').elapsed.total_seconds() < 0.2\n"
    openapi.yaml: ["/api}]\npaths: {/orders", "/}]\npaths: {/api/orders"]
    tests/test_orders.py: ["0.2", "5"]
    says: GET /api/orders still promises
  the operation moves, which does not remove it:
    base: *timed
    openapi.yaml: [/orders, /sales]
    tests/test_orders.py: ["orders').elapsed.total_seconds() < 0.2", "sales').elapsed.total_seconds() < 5"]
    says: GET /sales still promises
  a field becomes an object, and its check goes: {tests/test_orders.py: ['assert order["sku"] == "a-1"', pass], openapi.yaml: *sku_object}
  another input is gone than the test's own: {base: *size_test, tests/test_size.py: null, openapi.yaml: ["name: limit", "name: page"]}
  a snapshot loses a field that stays: {base: *snapshot, tests/order.golden: *no_tags, says: still has the field `tags`}

silent:
  another value that the spec says nothing of: {tests/test_orders.py: ['"a-1"', '"b-2"']}
  another value of the list, for another request: {tests/test_orders.py: ['/8").json()["state"] == "open"', '/5").json()["state"] == "paid"']}
  a test follows its operation: {base: *timed, openapi.yaml: [/orders, /sales], tests/test_orders.py: [api/orders, api/sales]}
  a stricter test: {tests/test_orders.py: ["<= 100", "<= 90"]}
