# Cover in other languages than Python. change_cases_test.cpp explains the form.
repository:
  openapi.yaml: |
    openapi: 3.1.0
    paths:
      /orders:
        get:
          x-max-latency-ms: 200
          responses: {"200": {}}
        post:
          requestBody: {content: {application/json: {schema: {required: [sku, count]}}}}
          responses: {"201": {}, "422": {}}
      /orders/{id}:
        get:
          responses:
            "200":
              headers: {ETag: {required: true}}
              content:
                application/json:
                  schema:
                    required: [id, note]
                    properties:
                      id: {type: integer}
                      note: {type: string}
                      state: {enum: [open, paid]}
                      total: {type: integer, maximum: 100}
  orders.test.ts: |
    import request from 'supertest';
    test('one', async () => {
      const res = await request(app).get('/orders/7');
      expect(res.status).toBe(200);
      expect(res.body).toHaveProperty('note');
      expect(typeof res.body.id).toBe('number');
      expect(['open', 'paid']).toContain(res.body.state);
      expect(res.body.total).toBeLessThanOrEqual(100);
      expect(res.headers['etag']).toBeDefined();
    });
    test('fast', async () => {
      // specgate: GET /orders
      const latency = await probe();
      expect(latency).toBeLessThan(200);
    });
    test('count', async () => {
      await request(app).post('/orders').send({ sku: 'a' }).expect(422);
    });
  orders_test.go: |
    package shop
    func TestOne(t *testing.T) {
    	resp, _ := http.Get(server.URL + "/orders/7")
    	assert.Equal(t, http.StatusOK, resp.StatusCode)
    	var order Order
    	json.NewDecoder(resp.Body).Decode(&order)
    	assert.LessOrEqual(t, order.Total, 100)
    	assert.NotEmpty(t, resp.Header.Get("ETag"))
    }
    func TestFast(t *testing.T) {
    	start := time.Now()
    	http.Get(server.URL + "/orders")
    	assert.Less(t, time.Since(start), 200*time.Millisecond)
    }
  src/test/java/OrdersTest.java: |
    class OrdersTest {
        @Test void one() {
            given().get("/orders/7").then().statusCode(200)
                .body("note", notNullValue())
                .body("total", lessThanOrEqualTo(100));
        }
    }
  spec/orders_spec.rb: |
    RSpec.describe "Orders" do
      it "shows one" do
        get "/orders/7"
        expect(response).to have_http_status(200)
        expect(response.parsed_body).to have_key("note")
        expect(JSON.parse(response.body)["total"]).to be <= 100
      end
    end
  Shop.Tests/OrdersTests.cs: |
    public class OrdersTests {
        [Fact] public async Task One() {
            var order = await client.GetFromJsonAsync<Order>("/orders/7");
            Assert.NotNull(order.Note);
            Assert.True(order.Total <= 100);
        }
    }

covered:
  typescript, a status:
    orders.test.ts: &ts_status ["expect(res.status).toBe(200)", "expect([200, 503]).toContain(res.status)"]
    openapi.yaml: &one_busy ["\"200\":\n", "\"503\": {}\n        \"200\":\n"]
  typescript, a required field: {orders.test.ts: &ts_note ["expect(res.body).toHaveProperty('note');", ""], openapi.yaml: &optional ["[id, note]", "[id]"]}
  typescript, a type: {orders.test.ts: &ts_type ["toBe('number')", "toBe('string')"], openapi.yaml: ["id: {type: integer}", "id: {type: string}"]}
  typescript, an enum: {orders.test.ts: &ts_enum ["'paid']", "'paid', 'held']"], openapi.yaml: ["paid]", "paid, held]"]}
  typescript, a bound: {orders.test.ts: &ts_bound ["(100)", "(500)"], openapi.yaml: &higher ["maximum: 100", "maximum: 500"]}
  typescript, a header: {orders.test.ts: &ts_header ["expect(res.headers['etag']).toBeDefined();", ""], openapi.yaml: &no_etag ["required: true", "required: false"]}
  typescript, latency by a comment: {orders.test.ts: &ts_slow ["Than(200)", "Than(500)"], openapi.yaml: &slower ["ms: 200", "ms: 500"]}
  typescript, a request: {orders.test.ts: &ts_request ["expect(422)", "expect(201)"], openapi.yaml: ["[sku, count]", "[sku]"]}
  go, a status: {orders_test.go: &go_status ["Equal(t, http.StatusOK,", "Contains(t, []int{200, 503},"], openapi.yaml: *one_busy}
  go, a bound: {orders_test.go: &go_bound ["Total, 100", "Total, 500"], openapi.yaml: *higher}
  go, a header: {orders_test.go: ['assert.NotEmpty(t, resp.Header.Get("ETag"))', ""], openapi.yaml: *no_etag}
  go, latency: {orders_test.go: &go_slow ["200*time", "500*time"], openapi.yaml: *slower}
  java, a status: {src/test/java/OrdersTest.java: ["statusCode(200)", "statusCode(anyOf(is(200), is(503)))"], openapi.yaml: *one_busy}
  java, a required field: {src/test/java/OrdersTest.java: &java_note ['.body("note", notNullValue())', ""], openapi.yaml: *optional}
  java, a bound: {src/test/java/OrdersTest.java: &java_bound ["(100)", "(500)"], openapi.yaml: *higher}
  ruby, a required field: {spec/orders_spec.rb: &ruby_note ['expect(response.parsed_body).to have_key("note")', ""], openapi.yaml: *optional}
  ruby, a bound: {spec/orders_spec.rb: ["<= 100", "<= 500"], openapi.yaml: *higher}
  c#, a required field: {Shop.Tests/OrdersTests.cs: ["Assert.NotNull(order.Note);", ""], openapi.yaml: *optional}
  c#, a bound: {Shop.Tests/OrdersTests.cs: &cs_bound ["<= 100", "<= 500"], openapi.yaml: *higher}

uncovered:
  typescript, a status of another operation: {orders.test.ts: *ts_status, openapi.yaml: &list_busy ['{"200": {}}', '{"200": {}, "503": {}}']}
  typescript, another field: {orders.test.ts: *ts_note, openapi.yaml: &other_optional ["[id, note]", "[note]"]}
  typescript, a type that the spec lacks: {orders.test.ts: *ts_type}
  typescript, another value: {orders.test.ts: *ts_enum, openapi.yaml: ["paid]", "paid, lost]"]}
  typescript, a bound not far enough: {orders.test.ts: *ts_bound, openapi.yaml: &short ["maximum: 100", "maximum: 300"]}
  typescript, a header that stays: {orders.test.ts: *ts_header, says: still requires the header `ETag`}
  typescript, a comment that names another operation:
    base: {orders.test.ts: ["GET /orders", "GET /orders/{id}"]}
    orders.test.ts: *ts_slow
    openapi.yaml: *slower
  typescript, a request that is still refused: {orders.test.ts: *ts_request, openapi.yaml: ["[sku, count]", "[count]"]}
  go, a status of another operation: {orders_test.go: *go_status, openapi.yaml: *list_busy}
  go, a bound not far enough: {orders_test.go: *go_bound, openapi.yaml: *short}
  go, latency not far enough: {orders_test.go: *go_slow, openapi.yaml: ["ms: 200", "ms: 300"]}
  java, another field: {src/test/java/OrdersTest.java: *java_note, openapi.yaml: *other_optional}
  java, a bound not far enough: {src/test/java/OrdersTest.java: *java_bound, openapi.yaml: *short}
  ruby, another field: {spec/orders_spec.rb: *ruby_note, openapi.yaml: *other_optional}
  c#, a bound not far enough: {Shop.Tests/OrdersTests.cs: *cs_bound, openapi.yaml: *short}
