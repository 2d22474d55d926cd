/** A tool that does nothing, on the TypeScript MCP SDK's stateless HTTP transport. */

import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

const inputSchema = { note: z.string() };

createServer(async (request, response) => {
  // Without sessions, the SDK wants a server and a transport for each request.
  const server = new McpServer({ name: "nothing", version: "0" });
  server.registerTool("nothing", { inputSchema }, () => ({ content: [{ type: "text", text: "ok" }] }));
  response.on("close", () => server.close());
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
  await server.connect(transport);
  await transport.handleRequest(request, response, await json(request));
}).listen(Number(process.argv[2]), "127.0.0.1");
