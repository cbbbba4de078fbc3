// Drives `specgate mcp` with the official SDK's client, and prints what it saw as JSON.
// Usage: node mcp_client.mjs TOOLS_FOLDER SPECGATE PROTOCOL
import { createRequire } from "node:module";

const [folder, specgate, protocol] = process.argv.slice(2);
const require = createRequire(`${folder}/`);

// The SDK's first major version opens with `initialize`; the second can do without.
const isModern = protocol === "2026-07-28";
const { Client } = require(
  isModern ? "@modelcontextprotocol/client" : "@modelcontextprotocol/sdk/client/index.js",
);
const { StdioClientTransport } = require(
  isModern ? "@modelcontextprotocol/client/stdio" : "@modelcontextprotocol/sdk/client/stdio.js",
);
const options = isModern ? { versionNegotiation: { mode: { pin: protocol } } } : {};
const client = new Client({ name: "test", version: "1" }, options);
await client.connect(new StdioClientTransport({ command: specgate, args: ["mcp"], env: process.env }));

async function call(name, parameters = {}) {
  const result = await client.callTool({ name, arguments: parameters });
  if (result.isError) throw new Error(result.content[0].text);
  return result.structuredContent;
}

const seen = { tools: (await client.listTools()).tools.map((tool) => tool.name) };
seen.generated = await call("mock_response", { operation: "GET /orders/{id}" });
const { url } = await call("start_mock", { stateful: true });
seen.served = await (await fetch(`${url}/orders/7`)).json();
seen.refusal = (await fetch(`${url}/orders?limit=0`)).status;
seen.stopped = await call("stop_mock", { url });
seen.gate = await call("run_gate");
await client.close();
console.log(JSON.stringify(seen));
