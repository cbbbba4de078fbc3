openapi: 3.2.0
webhooks: {w: {post: {}}}
paths:
  /a/{id}:
    additionalOperations: {COPY: {}}
    put:
      requestBody:
        content:
          application/json:
            schema:
              $id: a
              $dynamicAnchor: x
              $defs: {d: {$anchor: d, pattern: "(?:a|b.)*[^\\s]{1,3}"}}
              if: {minProperties: 1}
              then: {dependentRequired: {s: [l]}, propertyNames: {maxLength: 1}}
              patternProperties: {"^s": {$ref: "#d"}}
              properties:
                l: {prefixItems: [{$dynamicRef: "#x"}], contains: true, minItems: 2, uniqueItems: true}
              unevaluatedProperties: false
