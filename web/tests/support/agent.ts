import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { CallToolResult, Implementation } from "@modelcontextprotocol/sdk/types.js";

/** The official MCP client. */
export class Agent {
  private constructor(readonly client: Client) {}

  static async connect(endpoint: URL, key: string, clientInfo: Implementation = { name: "test-agent", version: "1.0.0" }) {
    const client = new Client(clientInfo);
    await client.connect(
      new StreamableHTTPClientTransport(endpoint, { requestInit: { headers: { authorization: `Bearer ${key}` } } }),
    );
    return new Agent(client);
  }

  /** The whole result, also when the tool refuses. */
  async attempt(name: string, args: Record<string, unknown> = {}, meta?: Record<string, unknown>) {
    const result = (await this.client.callTool({ name, arguments: args, _meta: meta })) as CallToolResult;
    return { ...result, text: result.content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n") };
  }

  /** The structured result. Fails when the tool refuses. */
  async call<Reply = Record<string, unknown>>(name: string, args: Record<string, unknown> = {}): Promise<Reply> {
    const result = await this.attempt(name, args);
    if (result.isError) throw new Error(`${name} refused: ${result.text}`);
    return result.structuredContent as Reply;
  }
}
