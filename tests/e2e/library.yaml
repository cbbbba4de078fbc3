openapi: 3.1.0
info: {title: Library, version: "1"}
security:
  - {apiKey: [], branch: []}
  - {basic: []}
paths:
  /books:
    get:
      operationId: listBooks
      parameters:
        - {name: genre, in: query, explode: false, schema: {type: array, maxItems: 2, items: {$ref: "#/components/schemas/Genre"}}}
        - {name: pages, in: query, style: deepObject, schema: {type: object, properties: {over: {type: integer, minimum: 0}}}}
        - {name: search, in: query, schema: {type: string}}
        - {name: X-Page-Size, in: header, schema: {type: integer, minimum: 1, maximum: 50}}
        - {name: view, in: cookie, schema: {enum: [short, long]}}
      responses:
        200:
          content:
            application/json:
              schema: {properties: {data: {type: array, items: {$ref: "#/components/schemas/Book"}}}}
        4XX: {$ref: "#/components/responses/Problem"}
    post:
      operationId: addBook
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Book"}}
      responses:
        201: {$ref: "#/components/responses/Book"}
        4XX: {$ref: "#/components/responses/Problem"}
  /books/{isbn}:
    parameters:
      - {name: isbn, in: path, required: true, schema: {$ref: "#/components/schemas/Isbn"}, example: "9780000000001"}
    get:
      operationId: getBook
      responses:
        200: {$ref: "#/components/responses/Book"}
        404: {$ref: "#/components/responses/Problem"}
        4XX: {$ref: "#/components/responses/Problem"}
    patch:
      operationId: editBook
      requestBody:
        required: true
        content:
          application/merge-patch+json:
            schema:
              type: object
              properties:
                pages: {type: integer, exclusiveMinimum: 0, maximum: 5000}
                note: {type: [string, "null"], maxLength: 20}
      responses:
        204: {}
        4XX: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: removeBook
      responses:
        204: {}
        4XX: {$ref: "#/components/responses/Problem"}
  /books/{isbn}/reviews:
    parameters:
      - {name: isbn, in: path, required: true, schema: {$ref: "#/components/schemas/Isbn"}}
    get:
      operationId: listReviews
      responses:
        200: {content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Review"}}}}}
        4XX: {$ref: "#/components/responses/Problem"}
    post:
      operationId: addReview
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Review"}}
          application/x-www-form-urlencoded: {schema: {$ref: "#/components/schemas/Review"}}
      responses:
        201: {}
        4XX: {$ref: "#/components/responses/Problem"}
  /members:
    post:
      operationId: addMember
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Member"}
            examples:
              adult: {value: {email: reader@example.com, age: 40}}
              a child: {value: {email: child@example.com, age: 6, guardian: nobody}}
      responses:
        201:
          headers: {Location: {required: true, schema: {type: string}}}
        422:
          content:
            application/json: {examples: {a child: {value: {message: no such guardian}}}}
        4XX: {$ref: "#/components/responses/Problem"}
  /members/{id}:
    get:
      operationId: getMember
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer, minimum: 1}}
      responses:
        200: {content: {application/json: {schema: {$ref: "#/components/schemas/Member"}}}}
        404: {$ref: "#/components/responses/Problem"}
        4XX: {$ref: "#/components/responses/Problem"}
  /checkout:
    post:
      operationId: lend
      parameters:
        - {name: Idempotency-Key, in: header, required: true, schema: {type: string, format: uuid}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [isbn, memberId, deposit]
              properties:
                isbn: {$ref: "#/components/schemas/Isbn"}
                memberId: {type: integer}
                voucher: {type: string}
                deposit:
                  oneOf:
                    - {type: object, required: [kind, euros], properties: {kind: {const: cash}, euros: {type: number, minimum: 0.5, maximum: 20, multipleOf: 0.5}}}
                    - {type: object, required: [kind, expires], properties: {kind: {const: card}, expires: {type: string, format: date}}}
      responses:
        201:
          content: {application/json: {schema: {required: [ticket]}}}
          links:
            read: {operationId: getLoan, parameters: {ticket: $response.body#/ticket}}
            return: {operationRef: "#/paths/~1loan/delete", parameters: {query.ticket: $response.body#/ticket}}
        4XX: {$ref: "#/components/responses/Problem"}
  /loan:
    parameters:
      - {name: ticket, in: query, required: true, schema: {type: string}}
    get:
      operationId: getLoan
      responses:
        200: {content: {application/json: {schema: {required: [isbn]}}}}
        4XX: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: endLoan
      responses:
        204: {}
        4XX: {$ref: "#/components/responses/Problem"}
  /shelves/{name}:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string, pattern: "^[a-z]+$", maxLength: 12}}
    get:
      operationId: getShelf
      responses:
        200: {content: {application/json: {schema: {$ref: "#/components/schemas/Shelf"}}}}
        4XX: {$ref: "#/components/responses/Problem"}
    put:
      operationId: putShelf
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Shelf"}}
      responses:
        200: {}
        201: {}
        4XX: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: removeShelf
      responses:
        204: {}
        4XX: {$ref: "#/components/responses/Problem"}
  /rooms:
    get:
      operationId: listRooms
      security: [{queryKey: []}]
      responses:
        200: {content: {application/json: {schema: {type: array}}}}
        4XX: {$ref: "#/components/responses/Problem"}
  /rooms/{roomId}:
    parameters:
      - {name: roomId, in: path, required: true, schema: {type: integer}}
    get:
      operationId: getRoom
      security: [{}, {basic: []}]
      responses:
        200: {content: {application/json: {schema: {required: [id]}}}}
        4XX: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: closeRoom
      responses:
        204: {}
        4XX: {$ref: "#/components/responses/Problem"}
components:
  securitySchemes:
    apiKey: {type: apiKey, in: header, name: X-Api-Key}
    branch: {type: apiKey, in: cookie, name: branch}
    queryKey: {type: apiKey, in: query, name: key}
    basic: {type: http, scheme: basic}
  responses:
    Book: {content: {application/json: {schema: {$ref: "#/components/schemas/Book"}}}}
    Problem: {content: {application/json: {schema: {required: [message]}}}}
  schemas:
    Isbn: {type: string, pattern: "^978[0-9]{10}$"}
    Genre: {enum: [poetry, science, travel]}
    Book:
      type: object
      additionalProperties: false
      required: [isbn, title, genre]
      properties:
        isbn: {$ref: "#/components/schemas/Isbn"}
        title: {type: string, minLength: 2, maxLength: 30}
        genre: {$ref: "#/components/schemas/Genre"}
        pages: {type: integer, exclusiveMinimum: 0, maximum: 5000}
        note: {type: [string, "null"], maxLength: 20}
        keywords: {type: array, minItems: 1, maxItems: 4, uniqueItems: true, items: {type: string}}
    Review:
      type: object
      required: [stars]
      properties:
        stars: {type: integer, minimum: 1, maximum: 5}
        text: {type: string}
    Member:
      type: object
      required: [email, age]
      properties:
        email: {type: string, format: email}
        age: {type: integer, minimum: 0, maximum: 130}
        guardian: {type: string}
    Shelf:
      type: object
      required: [floor]
      properties:
        floor: {type: integer, minimum: -1, maximum: 3}
        open: {type: boolean}
