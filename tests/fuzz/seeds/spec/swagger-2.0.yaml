swagger: "2.0"
basePath: /v1
produces: [application/json]
securityDefinitions: {b: {type: basic}}
paths:
  /a/{id}:
    put:
      consumes: [multipart/form-data]
      parameters:
        - {name: id, in: path, type: array, collectionFormat: pipes, items: {type: integer}}
        - {name: f, in: formData, type: file, required: true}
      responses: {200: {schema: {$ref: "#/definitions/A"}}, default: {headers: {N: {type: string}}}}
    post:
      parameters: [{name: b, in: body, schema: {$ref: "#/definitions/A"}}]
definitions:
  A: {discriminator: s, x-nullable: true, additionalProperties: {type: number, default: 1}}
