// node judge_fixtures.js SPEC FOLDER: counts the JSON bodies of fixtures that ajv finds valid.
// OpenAPI 3.0's schemas are rewritten as JSON Schema first. Invalid bodies go to standard error.
const fs = require("fs");
const path = require("path");
const addFormats = require("ajv-formats");

const [specPath, folder] = process.argv.slice(2);
const spec = JSON.parse(fs.readFileSync(specPath, "utf8"));
const isOld = spec.openapi.startsWith("3.0");
const Ajv = require(isOld ? "ajv" : "ajv/dist/2020");

const isObject = (value) => value !== null && typeof value === "object";
const escape = (token) => encodeURIComponent(token.replace(/~/g, "~0").replace(/\//g, "~1"));
const unescape = (token) => decodeURIComponent(token).replace(/~1/g, "/").replace(/~0/g, "~");
const at = (pointer) => pointer.split("/").slice(1).reduce((node, token) => node?.[unescape(token)], spec);
const follow = (pointer) => (at(pointer)?.$ref ? follow(at(pointer).$ref) : pointer);

function isWriteOnly(schema) {
  const parts = [...(schema?.$ref ? [at(schema.$ref)] : []), ...(schema?.allOf ?? [])];
  return schema?.writeOnly === true || parts.some(isWriteOnly);
}

const converted = new Map();

// Each referenced schema becomes a definition of its own, so that ajv never sees the rest.
function define(pointer) {
  if (!converted.has(pointer)) {
    const id = `urn:schema:${converted.size}`;
    converted.set(pointer, id);
    ajv.addSchema(convert(at(pointer)), id);
  }
  return converted.get(pointer);
}

function convertBounds(schema) {
  for (const [flag, bound] of [["exclusiveMinimum", "minimum"], ["exclusiveMaximum", "maximum"]]) {
    if (typeof schema[flag] === "boolean") {
      schema[flag] = schema[flag] ? schema[bound] : undefined;
    }
  }
}

// In a response, a writeOnly property is forbidden, and so is not required.
function forbidWriteOnly(written, schema) {
  for (const [name, property] of Object.entries(written.properties ?? {})) {
    if (isWriteOnly(property)) {
      schema.properties[name] = false;
      schema.required = schema.required?.filter((other) => other !== name);
    }
  }
}

function convert(written) {
  if (!isObject(written)) return written;
  if (written.$ref && isOld) return { $ref: define(written.$ref) };
  const { id, $id, $schema, nullable, example, examples, discriminator, ...schema } = written;
  if (schema.$ref) schema.$ref = define(schema.$ref);
  for (const key of ["items", "not", "additionalProperties", "if", "then", "else", "contains"]) {
    if (key in schema) schema[key] = Array.isArray(schema[key]) ? schema[key].map(convert) : convert(schema[key]);
  }
  for (const key of ["allOf", "anyOf", "oneOf", "prefixItems"]) {
    if (key in schema) schema[key] = schema[key].map(convert);
  }
  for (const key of ["properties", "patternProperties"]) {
    if (key in schema) {
      schema[key] = Object.fromEntries(Object.entries(schema[key]).map(([name, own]) => [name, convert(own)]));
    }
  }
  convertBounds(schema);
  forbidWriteOnly(written, schema);
  if (!isOld || nullable !== true) return schema;
  return schema.enum && !schema.enum.includes(null) ? schema : { anyOf: [{ type: "null" }, schema] };
}

// Many patterns in the wild are not valid under the u flag.
function regExp(source) {
  try {
    return new RegExp(source, "u");
  } catch {
    return new RegExp(source);
  }
}
regExp.code = "regExp";

const ajv = new Ajv({
  strict: false, logger: false, validateSchema: false, inlineRefs: false, multipleOfPrecision: 6,
  code: { regExp, optimize: false },
});
addFormats(ajv);

function schemaOf(fixture) {
  const [method, template] = fixture.operation.split(/ (.*)/s);
  const responses = `${follow(`#/paths/${escape(template)}`)}/${method.toLowerCase()}/responses`;
  const content = `${follow(`${responses}/${fixture.status}`)}/content`;
  const types = Object.keys(at(content) ?? {});
  const type = types.find((one) => one === fixture.media_type) ?? types.find((one) => one.includes("*"));
  const pointer = `${content}/${escape(type ?? "")}/schema`;
  return at(pointer) && pointer;
}

const counts = { valid: 0, invalid: 0, "ajv cannot compile": 0 };
for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
  const fixture = JSON.parse(fs.readFileSync(path.join(folder, name), "utf8"));
  const pointer = /json/.test(fixture.media_type ?? "") && schemaOf(fixture);
  if (!pointer) continue;
  try {
    const validate = ajv.getSchema(define(pointer));
    const isValid = validate(fixture.body);
    counts[isValid ? "valid" : "invalid"]++;
    if (!isValid) console.error(`${specPath} ${name}: ${ajv.errorsText(validate.errors.slice(-1))}`);
  } catch {
    counts["ajv cannot compile"]++;
  }
}
console.log(JSON.stringify(counts));
