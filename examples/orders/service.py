#!/usr/bin/env python3
"""A shop's orders, kept in memory. openapi.yaml is the contract."""

import argparse
import itertools
import json
import re
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

Order = dict[str, Any]

PRICES = {"TEA-01": 6.25, "MUG-02": 9.0}


@dataclass
class Reply:
    status: int
    body: object = None
    headers: dict[str, str] = field(default_factory=dict)


def problem(status: int, message: str) -> Reply:
    return Reply(status, {"message": message})


class Shop:
    def __init__(self) -> None:
        self.ids = itertools.count(7)
        self.orders: dict[int, Order] = {}
        self.place(b'{"sku": "TEA-01", "quantity": 2}')

    def list_orders(self, limit: str) -> Reply:
        if not limit.isdecimal() or not 1 <= int(limit) <= 100:
            return problem(400, "limit must be from 1 to 100")
        items = list(self.orders.values())[: int(limit)]
        return Reply(200, {"items": items, "count": len(items)})

    def place(self, body: bytes) -> Reply:
        try:
            wanted = json.loads(body)
            price, quantity = PRICES[wanted["sku"]], wanted["quantity"]
        except (ValueError, KeyError, TypeError):
            return problem(400, "an order needs a known sku and a quantity")
        if type(quantity) is not int or not 1 <= quantity <= 99:
            return problem(400, "quantity must be from 1 to 99")
        note = wanted.get("note", "")
        if not isinstance(note, str) or len(note) > 200:
            return problem(400, "note must be text of at most 200 characters")
        order = {"id": next(self.ids), "sku": wanted["sku"], "quantity": quantity, "note": note}
        order["total"] = price * quantity
        self.orders[order["id"]] = order
        return Reply(201, order, {"Location": f"/orders/{order['id']}"})

    def read(self, number: int) -> Reply:
        if number not in self.orders:
            return problem(404, "no such order")
        return Reply(200, self.orders[number])

    def cancel(self, number: int) -> Reply:
        if self.orders.pop(number, None) is None:
            return problem(404, "no such order")
        return Reply(204)

    def route(self, method: str, target: str, body: bytes) -> Reply:
        url = urlsplit(target)
        one_order = re.fullmatch(r"/orders/(\d+)", url.path)
        if (method, url.path) == ("GET", "/health"):
            return Reply(204)
        if (method, url.path) == ("GET", "/orders"):
            return self.list_orders(parse_qs(url.query).get("limit", ["20"])[0])
        if (method, url.path) == ("POST", "/orders"):
            return self.place(body)
        if one_order and method == "GET":
            return self.read(int(one_order[1]))
        if one_order and method == "DELETE":
            return self.cancel(int(one_order[1]))
        return problem(404, "no such route")


class Handler(BaseHTTPRequestHandler):
    shop = Shop()

    def answer(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if body and self.headers.get_content_type() != "application/json":
            reply = problem(400, "a body must be application/json")
        else:
            reply = self.shop.route(self.command, self.path, body)
        self.send_response(reply.status)
        for name, value in reply.headers.items():
            self.send_header(name, value)
        if reply.body is not None:
            self.send_header("Content-Type", "application/json")
        self.end_headers()
        if reply.body is not None:
            self.wfile.write(json.dumps(reply.body).encode())

    do_GET = do_POST = do_DELETE = answer


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8080)
    HTTPServer(("127.0.0.1", parser.parse_args().port), Handler).serve_forever()
