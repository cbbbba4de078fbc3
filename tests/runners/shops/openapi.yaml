openapi: 3.0.3
info: {title: Shop, version: "1"}
paths:
  /orders/{id}:
    get:
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer}, example: 1}
      responses:
        "200":
          description: The order.
          content:
            application/json:
              schema:
                type: object
                required: [id, subtotal, total, status]
                properties:
                  id: {type: integer}
                  subtotal: {type: integer}
                  total: {type: integer, description: Less 10% from 5000 cents on.}
                  status: {type: string}
        "400": {description: That is no number.}
        "404": {description: No such order.}
  /stats:
    get:
      responses:
        "200":
          description: How many orders there are.
          content:
            application/json:
              schema: {type: object, required: [count], properties: {count: {type: integer}}}
