// Times ajv on the files that evaluation.py has written to the current folder.
const fs = require("node:fs");
const Ajv = require("ajv");
const addFormats = require("ajv-formats");

const rounds = Number(process.argv[2]);
const bodies = JSON.parse(fs.readFileSync("bodies.json", "utf8"));

const start = performance.now();
const schemas = JSON.parse(fs.readFileSync("schemas.json", "utf8"));
const ajv = addFormats(new Ajv({ strict: false, validateSchema: false, logger: false }));
ajv.addSchema(schemas, "all");
const checks = bodies.map((_, index) => ajv.getSchema(`all#/cases/${index}`));
const compiled = performance.now();

let valid = 0;
for (let round = 0; round < rounds; round++) {
  bodies.forEach((body, index) => (valid += checks[index](body)));
}
const evaluate = (performance.now() - compiled) / 1000;
console.log(JSON.stringify({ compile: (compiled - start) / 1000, evaluate, valid: valid / rounds }));
