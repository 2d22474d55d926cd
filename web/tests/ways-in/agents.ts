/** The real clients, behind the one shape that the shared behaviours use. */

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport, StreamableHTTPError } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { Page } from "@playwright/test";
import { expect } from "../fixture";
import { EASEL_BIN } from "../support/server";
import type { Arguments, JoinedAgent, Result } from "./behaviours";

const refusal = (code: string, text: string) => ({ refused: { code, text } }) as Result;

export class McpAgent implements JoinedAgent {
  readonly name = "Layout agent";
  readonly hasConnection = true;
  private readonly client = new Client({ name: "test-agent", version: "1.0.0" });

  /** `always` goes with every call. */
  private constructor(private readonly always: Arguments) {}

  static remote(relay: string, token: string) {
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    return McpAgent.over(new StreamableHTTPClientTransport(new URL("/live/mcp", relay), { requestInit }));
  }

  static hosted(invitation: string) {
    return McpAgent.over(new StreamableHTTPClientTransport(new URL("/api/mcp/agents", invitation)), { invitation });
  }

  /** `easel mcp`, which looks for a desktop app only under `dataDir`. */
  static local(dataDir: string) {
    const env = { HOME: dataDir, XDG_DATA_HOME: dataDir };
    return McpAgent.over(new StdioClientTransport({ command: EASEL_BIN, args: ["mcp", "--data", dataDir], env }));
  }

  private static async over(transport: Transport, always: Arguments = {}) {
    const agent = new McpAgent(always);
    // A line on standard output that is not protocol arrives here.
    agent.client.onerror = (error) => expect.soft(error).not.toBeInstanceOf(SyntaxError);
    await agent.client.connect(transport);
    // Having listed them, the client holds each result to its output schema.
    expect((await agent.client.listTools()).tools).toHaveLength(9);
    return agent;
  }

  connect(input: Arguments = {}): Promise<Result> {
    return this.call("connect", { client: this.name, ...input });
  }

  async call(verb: string, input: Arguments = {}): Promise<Result> {
    const name = `lolly_live_${verb}`;
    let result: CallToolResult;
    try {
      result = (await this.client.callTool({ name, arguments: { ...this.always, ...input } })) as CallToolResult;
    } catch (error) {
      if (error instanceof StreamableHTTPError && error.code === 401) return refusal("invitation-ended", error.message);
      throw error;
    }
    const [first, picture] = result.content;
    const text = first?.type === "text" ? first.text : "";
    if (result.isError) return refusal(new RegExp(`^${name}: ([a-z-]+): `).exec(text)?.[1] ?? "", text);
    if (picture?.type === "image") return { width: Buffer.from(picture.data, "base64").readUInt32BE(16) } as Result;
    expect(JSON.parse(text.slice(text.indexOf("{")))).toEqual(result.structuredContent);
    return result.structuredContent as unknown as Result;
  }

  close(): Promise<void> {
    return this.client.close();
  }
}

const SITE_TOOLS: Record<string, string> = {
  context: "read_document_context",
  document: "read_document",
  find: "find_layers",
  apply: "apply_document_changes",
  look: "preview_document",
  undo: "undo_document_changes",
};

/** Chromium's own WebMCP. */
export async function callSiteTool<Reply = Arguments>(page: Page, name: string, input: Arguments = {}) {
  await expect.poll(async () => (await page.webmcp.tools()).length).toBe(13);
  return (await page.webmcp.callTool(`lolly_${name}`, input)) as Reply & { error?: { code: string; message: string } };
}

export function browserAgent(page: Page): JoinedAgent {
  return {
    name: "Browser agent",
    hasConnection: false,
    async call(verb, input) {
      const result = await callSiteTool<Result>(page, SITE_TOOLS[verb] ?? verb, input);
      return result.error ? refusal(result.error.code, JSON.stringify(result.error)) : result;
    },
  };
}
