// The official MCP client, on `lode mcp`.

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { program } from "./server.js";

// call() gives a tool's text, and throws its error.
export async function connect({ root, env }, options = []) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: program, args: ["mcp", ...options, root], env, stderr: "ignore" }));
  const call = async (name, parameters) => {
    const { content, isError } = await client.callTool({ name, arguments: parameters });
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  };
  return { client, call };
}
