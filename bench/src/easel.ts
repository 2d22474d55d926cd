/** Easel as an agent and a browser use it: edits over MCP with a workspace key, and watchers on the people's socket. */

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import WebSocket from "ws";
import { type CallTool, mcpClient, mcpRequests } from "./mcp.ts";
import { HOST, newFolder, type Server, startServer } from "./process.ts";
import type { System, Watcher } from "./system.ts";
import type { Patch, Row } from "./workload.ts";

export const EASEL = process.env.EASEL_BIN ?? resolve(import.meta.dirname, "../../target/dist/easel");
const MCP_PATH = "/api/workspace/mcp";
const PASSWORD = "a password for benchmarks";
const STEP = Buffer.from('{"t":"step"');

export class Easel implements System {
  server: Server;
  private readonly folder: string;
  private cookie = "";
  private project = "";
  private key = "";
  private transactions = 0;

  private constructor(server: Server, folder: string) {
    this.server = server;
    this.folder = folder;
  }

  static async start(): Promise<Easel> {
    const folder = newFolder();
    const easel = new Easel(await serve(folder), folder);
    easel.cookie = await easel.addAdmin("owner");
    easel.project = (await easel.post<{ id: string }>("/api/v1/projects", { name: "Benchmark" })).id;
    const agent = { label: "Benchmark", role: "editor" };
    easel.key = (await easel.post<{ secret: string }>(`/api/v1/projects/${easel.project}/agents`, agent)).secret;
    return easel;
  }

  /** Returns the new person's cookie. */
  async addAdmin(name: string): Promise<string> {
    const email = `${name}@example.com`;
    const flags = ["--name", name, "--role", "admin", "--password-stdin", "--data", this.folder];
    execFileSync(EASEL, ["user", "add", email, ...flags], { input: PASSWORD });
    const response = await this.send("/api/auth/password/login", { email, password: PASSWORD }, "");
    return response.headers.getSetCookie()[0]?.split(";")[0] ?? "";
  }

  async post<Reply>(path: string, body: object, cookie = this.cookie): Promise<Reply> {
    return (await this.send(path, body, cookie)).json() as Reply;
  }

  async create(boxes: Row[]): Promise<string> {
    return (await this.post<{ id: string }>(`/api/v1/projects/${this.project}/sessions`, { toolId: "design", inputs: { boxes } }))
      .id;
  }

  async watch(id: string, cookie = this.cookie): Promise<Watcher & { socket: WebSocket }> {
    const socket = new WebSocket(`ws://${HOST}:${this.server.port}/ws/collab/${id}`, { headers: { cookie } });
    await once(socket, "open");
    socket.send(JSON.stringify({ t: "join", editorVersion: 1 }));
    await once(socket, "message");
    const watcher = { seen: 0, socket };
    socket.on("error", () => {});
    socket.on("message", (frame: Buffer) => {
      if (STEP.equals(frame.subarray(0, STEP.length))) watcher.seen++;
    });
    return watcher;
  }

  /** The workspace tools, for one document. */
  tools(sessionId: string, connections = 1): CallTool {
    const call = mcpClient(this.server.port, MCP_PATH, this.key, connections);
    return (name, args) => call(name, { sessionId, ...args });
  }

  /** A request that passes the key's check, and then does nothing. */
  pinger() {
    const request = mcpRequests(this.server.port, MCP_PATH, this.key);
    return () => request("ping", {});
  }

  async writer(id: string, connections = 1) {
    const call = this.tools(id, connections);
    return (patches: Patch[]) => call("edit_layers", { ...layerPatches(patches), transactionId: `edit-${this.transactions++}` });
  }

  async restart(): Promise<void> {
    await this.server.kill();
    this.server = await serve(this.folder);
  }

  private async send(path: string, body: object, cookie: string): Promise<Response> {
    const headers = { cookie, "content-type": "application/json" };
    const response = await fetch(`http://${HOST}:${this.server.port}${path}`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response;
  }
}

export function layerPatches(patches: Patch[]) {
  return { label: "Nudge", layerPatches: patches.map(({ id, ...set }) => ({ id, set })) };
}

async function serve(folder: string): Promise<Server> {
  const flags = ["--data", folder, "--no-open", "--agent-rate", "0"];
  const server = await startServer(EASEL, (port) => ["serve", "--port", String(port), ...flags]);
  await fetch(`http://${HOST}:${server.port}/healthz`);
  return server;
}
