# Edits to snapshots and expected data. change_cases_test.cpp explains the form.
repository:
  README.md: "Shop\n"
  src/users.ts: "export const limit = 1;\n"
  src/users.test.ts: "describe('users', () => { it('lists one', () => { expect(get('/users')).toMatchSnapshot() }) })\n"
  src/__snapshots__/users.test.ts.snap: |
    // Jest Snapshot v1

    exports[`users lists one 1`] = `
    Object {
      "age": 30,
      "name": "Ann",
    }
    `;

    exports[`users had a test once 1`] = `"old"`;
  api/render_test.go: "package api\n"
  api/testdata/page.golden: "<h1>Shop</h1>\n<p>Open</p>\n"
  spec/orders_spec.rb: |
    expected = JSON.parse(file_fixture("order.json").read)
    payload = file_fixture("new_order.json").read
  spec/fixtures/order.json: '{"id": 1, "total": 5, "items": [{"sku": "a"}, {"sku": "b"}]}'
  spec/fixtures/new_order.json: '{"sku": "a", "note": "b"}'
  tests/data/price_cases.csv: "count,price\n1,2\n-1,error\n"

snapshot_regenerated:
  a value, with no change of code: {src/__snapshots__/users.test.ts.snap: ["30", "undefined"]}
  beside a change of prose: {src/__snapshots__/users.test.ts.snap: [Ann, Bob], README.md: "The shop\n"}
  a golden file: {api/testdata/page.golden: [Open, Error]}
  an expected list is shorter: {spec/fixtures/order.json: [', {"sku": "b"}', ""]}

snapshot_weakened:
  a key, though the code changed: {src/__snapshots__/users.test.ts.snap: ["  \"age\": 30,\n", ""], src/users.ts: ["1", "2"]}
  the file is gone, and its test is not: {src/__snapshots__/users.test.ts.snap: null}
  the file is gone, and other data comes: {src/__snapshots__/users.test.ts.snap: null, tests/data/carts.json: "{}"}
  a key, while its folder moves:
    base: &namesakes {tests/old/a/expected.json: '{"a": 1}', tests/old/b/expected.json: '{"b": 1}'}
    tests/old/a/expected.json: null
    tests/old/b/expected.json: null
    tests/new/a/expected.json: '{"a": 1, "b": 1}'
    tests/new/b/expected.json: "{}"
  a key of a fixture that is compared with: {spec/fixtures/order.json: ['"total": 5, ', ""]}
  a key within a list: {spec/fixtures/order.json: ['[{"sku": "a"}, {"sku": "b"}]', "[]"], src/users.ts: ["1", "2"]}

table_row_removed:
  a row of a file of cases: {tests/data/price_cases.csv: ["-1,error\n", ""]}

silent:
  a value, with the code: {src/__snapshots__/users.test.ts.snap: ["30", "31"], src/users.ts: ["1", "2"]}
  a new key: {src/__snapshots__/users.test.ts.snap: ["  \"name\"", "  \"id\": 7,\n  \"name\""]}
  a new snapshot: {src/__snapshots__/users.test.ts.snap: ["v1\n", "v1\n\nexports[`users are new 1`] = `7`;\n"]}
  an obsolete snapshot goes: {src/__snapshots__/users.test.ts.snap: ["exports[`users had a test once 1`] = `\"old\"`;", ""]}
  another serializer: {src/__snapshots__/users.test.ts.snap: ["Object {", "{"]}
  a title is renamed: {src/__snapshots__/users.test.ts.snap: [lists one, shows one], src/users.test.ts: [lists one, shows one]}
  layout and order: {spec/fixtures/order.json: "{\r\n  \"total\": 5,\r\n  \"id\": 1,\r\n  \"items\": [{\"sku\": \"a\"}, {\"sku\": \"b\"}]\r\n}\r\n"}
  a golden file moves: {api/testdata/page.golden: null, api/testdata/html/page.golden: "<h1>Shop</h1>\n<p>Open</p>\n"}
  namesakes move into folders of other names:
    base: *namesakes
    tests/old/a/expected.json: null
    tests/old/b/expected.json: null
    tests/old/x/expected.json: '{"b": 1}'
    tests/old/y/expected.json: '{"a": 1}'
  another tool keeps it: {src/__snapshots__/users.test.ts.snap: null, src/__snapshots__/users/lists-one.json: '{"age": 30}'}
  an input loses a key: {spec/fixtures/new_order.json: [', "note": "b"', ""]}
  a case is added and another edited: {tests/data/price_cases.csv: ["1,2\n", "2,4\n3,6\n"]}
