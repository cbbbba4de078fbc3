openapi: 3.0.3
paths:
  /a/{n}:
    parameters: [{$ref: "#/components/parameters/N"}]
    put:
      security: [{o: [w]}, {}]
      callbacks: {c: {"{$url}": {post: {responses: {2XX: {}}}}}}
      responses:
        "200":
          links: {l: {operationId: x, parameters: {n: $response.body#/s}}}
          content:
            application/json:
              examples: {e: {value: {s: a}}}
              schema:
                discriminator: {propertyName: s, mapping: {a: "#/components/schemas/B"}}
                anyOf: [{$ref: "#/components/schemas/B"}, {not: {required: [o]}}]
components:
  parameters:
    N: {name: n, in: path, style: label, schema: {type: number, minimum: 0, exclusiveMinimum: true}}
  securitySchemes: {o: {type: oauth2, flows: {}}}
  schemas:
    B: {nullable: true, allOf: [{properties: {s: {format: uuid, readOnly: true, minLength: 2}}}]}
