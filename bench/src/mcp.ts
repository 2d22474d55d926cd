/** A thin MCP client, so that the driver takes as little of the machine as it can. */

import { Pool } from "undici";
import { HOST } from "./process.ts";

export type ToolResult = { isError?: boolean; content: { type: string; text?: string }[] };
export type CallTool = (name: string, args: object) => Promise<ToolResult>;

export function mcpClient(port: number, path: string, token: string, connections = 1): CallTool {
  const request = mcpRequests(port, path, token, connections);
  return (name, args) => request("tools/call", { name, arguments: args });
}

/** A request that fails ends the run, so no refusal is ever counted as work done. */
export function mcpRequests(port: number, path: string, token: string, connections = 1) {
  const pool = new Pool(`http://${HOST}:${port}`, { connections, keepAliveTimeout: 600_000 });
  const headers = {
    authorization: `Bearer ${token}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
    "mcp-protocol-version": "2025-11-25",
  };
  return async (method: string, params: object) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    const text = await (await pool.request({ path, method: "POST", headers, body })).body.text();
    const { result } = JSON.parse(text) as { result?: ToolResult };
    if (!result || result.isError) throw new Error(`${body.slice(0, 120)} failed: ${text.slice(0, 400)}`);
    return result;
  };
}
