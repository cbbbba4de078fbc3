openapi: 3.1.0
servers: [{url: "/{v}", variables: {v: {default: v1}}}]
security: [{key: []}]
paths:
  /a/{id}:
    put:
      x-max-latency-ms: 200
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer, minimum: 1, multipleOf: 2}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/A"}}}}
      responses:
        "200":
          headers: {N: {schema: {enum: [1, a]}}}
          content: {application/json: {schema: {$ref: "#/components/schemas/A"}}}
components:
  securitySchemes: {key: {type: apiKey, in: header, name: K}}
  schemas:
    A:
      type: object
      required: [s]
      properties:
        s: {type: string, pattern: "^[a-c]+\\d{2}$", maxLength: 9}
        l: {type: array, maxItems: 3, items: {$ref: "#/components/schemas/A"}}
        o: {oneOf: [{type: number, maximum: 1.5}, {const: x}]}
