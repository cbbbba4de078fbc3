import time


def test_list_is_fast(client):
    started = time.monotonic()
    client.get("/orders")
    latency = (time.monotonic() - started) * 1000
    assert latency < 200


def test_an_order_can_be_read(client):
    response = client.get("/orders/7")
    assert response.status_code == 200
    assert response.json()["sku"] == "TEA-01"


def test_the_total_is_price_times_quantity(client):
    response = client.post("/orders", {"sku": "MUG-02", "quantity": 3})
    assert response.status_code == 201
    assert response.json()["total"] == 27
