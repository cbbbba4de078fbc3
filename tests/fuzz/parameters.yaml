openapi: 3.2.0
info: {title: Every style, version: "1"}
paths:
  /a/{simple}/{label}/{matrix}:
    post:
      parameters:
        - {name: simple, in: path, required: true, schema: &list {type: array, items: {type: number}}}
        - {name: label, in: path, required: true, style: label, schema: *list}
        - name: matrix
          in: path
          required: true
          style: matrix
          schema: &object
            type: object
            properties:
              n: {type: integer, multipleOf: 3}
              on: {type: [boolean, "null"]}
              list: *list
              inner: {type: object, additionalProperties: {type: string, format: date-time}}
        - {name: form, in: query, explode: false, schema: *object}
        - {name: space, in: query, style: spaceDelimited, explode: false, schema: *list}
        - {name: pipe, in: query, style: pipeDelimited, explode: false, schema: *object}
        - {name: deep, in: query, style: deepObject, explode: true, schema: *object}
        - {name: json, in: query, content: {application/json: {schema: *object}}}
        - {name: X-Value, in: header, schema: *list}
        - {name: id, in: cookie, explode: false, schema: *list}
      responses: &done {"204": {description: Done.}}
  /b/{simple}/{label}/{matrix}:
    post:
      parameters:
        - {name: simple, in: path, required: true, explode: true, schema: *object}
        - {name: label, in: path, required: true, style: label, explode: true, schema: *object}
        - {name: matrix, in: path, required: true, style: matrix, explode: true, schema: *list}
        - {name: each, in: query, schema: *list}
        - {name: rest, in: query, schema: {type: object, additionalProperties: {type: integer}}}
        - {name: X-Value, in: header, explode: true, schema: *object}
        - {name: id, in: cookie, schema: {oneOf: [{type: integer}, {format: uuid, type: string}]}}
      responses: *done
  /c/{name}.{extension}:
    post:
      parameters:
        - {name: name, in: path, required: true, schema: {type: string, pattern: "^\\w+$", maxLength: 9}}
        - {name: extension, in: path, required: true, schema: {enum: [1, true, txt]}}
        - {name: all, in: querystring, content: {application/x-www-form-urlencoded: {schema: *object}}}
      requestBody:
        content:
          application/json: {schema: *object}
          application/jsonl: {itemSchema: *object}
          application/x-www-form-urlencoded: {schema: *object, encoding: {inner: {style: deepObject}}}
          multipart/form-data: {schema: *object}
          text/plain: {schema: {type: number}}
      responses: *done
