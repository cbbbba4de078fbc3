openapi: 3.1.0
info:
  title: Orders
  version: 1.0.0
  description: A shop's orders. Order 7 is there from the start.
paths:
  /health:
    get:
      summary: Report that the service is up
      responses:
        "204": {description: The service is up.}
  /orders:
    get:
      summary: List the orders
      x-max-latency-ms: 200
      parameters:
        - name: limit
          in: query
          schema: {type: integer, minimum: 1, maximum: 100}
      responses:
        "200":
          description: The orders, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, count]
                properties:
                  items:
                    type: array
                    items: {$ref: "#/components/schemas/Order"}
                  count: {type: integer, minimum: 0}
        "400": {$ref: "#/components/responses/Problem"}
    post:
      summary: Place an order
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Order"}
            example: {sku: TEA-01, quantity: 2}
      responses:
        "201":
          description: The order is placed.
          headers:
            Location:
              required: true
              schema: {type: string, pattern: "^/orders/[0-9]+$"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Order"}
        "400": {$ref: "#/components/responses/Problem"}
  /orders/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: integer}, example: 7}
    get:
      summary: Read an order
      responses:
        "200":
          description: The order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Order"}
        "404": {$ref: "#/components/responses/Problem"}
    delete:
      summary: Cancel an order
      responses:
        "204": {description: The order is cancelled.}
        "404": {$ref: "#/components/responses/Problem"}
components:
  responses:
    Problem:
      description: The request cannot be served.
      content:
        application/json:
          schema:
            type: object
            required: [message]
            properties:
              message: {type: string}
  schemas:
    Order:
      type: object
      required: [id, sku, quantity, total]
      properties:
        id: {type: integer, readOnly: true}
        sku: {type: string, enum: [TEA-01, MUG-02]}
        quantity: {type: integer, minimum: 1, maximum: 99}
        note: {type: string, maxLength: 200}
        total: {type: number, minimum: 0, readOnly: true}
