/** Easel as an agent and a browser use it: edits over MCP with a workspace key, and watchers on the people's socket. */

import { execFileSync } from "node:child_process";
import { on, once } from "node:events";
import { resolve } from "node:path";
import { request } from "undici";
import WebSocket from "ws";
import { type CallTool, mcpClient, mcpRequests } from "./mcp.ts";
import { HOST, newFolder, type Server, startServer } from "./process.ts";
import type { System, Watcher } from "./system.ts";
import type { Patch } from "./workload.ts";

export const EASEL = process.env.EASEL_BIN ?? resolve(import.meta.dirname, "../../target/dist/easel");
const MCP_PATH = "/api/workspace/mcp";
const PASSWORD = "a password for benchmarks";
const STEP = Buffer.from('{"t":"step"');

export class Easel implements System {
  server: Server;
  private readonly folder: string;
  private readonly binary: string;
  cookie = "";
  private project = "";
  private key = "";
  private transactions = 0;

  private constructor(server: Server, folder: string, binary: string) {
    this.server = server;
    this.binary = binary;
    this.folder = folder;
  }

  static async start(binary = EASEL): Promise<Easel> {
    const folder = newFolder();
    const easel = new Easel(await serve(binary, folder), folder, binary);
    easel.cookie = await easel.addAdmin("owner");
    easel.project = (await easel.post<{ id: string }>("/api/v1/projects", { name: "Benchmark" })).id;
    const agent = { label: "Benchmark", role: "editor" };
    easel.key = (await easel.post<{ secret: string }>(`/api/v1/projects/${easel.project}/agents`, agent)).secret;
    return easel;
  }

  get origin(): string {
    return `http://${HOST}:${this.server.port}`;
  }

  /** Returns the new person's cookie. */
  async addAdmin(name: string): Promise<string> {
    const email = `${name}@example.com`;
    const flags = ["--name", name, "--role", "admin", "--password-stdin", "--data", this.folder];
    execFileSync(this.binary, ["user", "add", email, ...flags], { input: PASSWORD });
    const response = await this.send("/api/auth/password/login", { email, password: PASSWORD }, "");
    return response.headers.getSetCookie()[0]?.split(";")[0] ?? "";
  }

  async post<Reply>(path: string, body: object, cookie = this.cookie): Promise<Reply> {
    return (await this.send(path, body, cookie)).json() as Reply;
  }

  create(boxes: object[]): Promise<string> {
    return this.createDesign({ inputs: { boxes } });
  }

  createFrom(templateId: string): Promise<string> {
    return this.createDesign({ templateId });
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

  pdf(id: string): Promise<Buffer> {
    return this.get(`/api/v1/sessions/${id}/export?format=pdf`);
  }

  async get(path: string): Promise<Buffer> {
    const options = { headers: { cookie: this.cookie }, headersTimeout: 0 };
    const { statusCode, body } = await request(this.origin + path, options);
    if (statusCode !== 200) throw new Error(`${path} answered ${statusCode}: ${await body.text()}`);
    return Buffer.concat(await body.toArray());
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
    this.server = await serve(this.binary, this.folder);
  }

  private async createDesign(source: object): Promise<string> {
    return (await this.post<{ id: string }>(`/api/v1/projects/${this.project}/sessions`, { toolId: "design", ...source })).id;
  }

  private async send(path: string, body: object, cookie: string): Promise<Response> {
    const headers = { cookie, "content-type": "application/json" };
    const response = await fetch(this.origin + path, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response;
  }
}

/** Sends a frame, and waits for the next one of the kind `answer`. A refusal ends the run. */
export async function answerTo(socket: WebSocket, frame: object, answer: string): Promise<void> {
  socket.send(JSON.stringify(frame));
  for await (const [message] of on(socket, "message", { close: ["close"] })) {
    const start: string = message.toString("utf8", 0, 400);
    if (start.startsWith(`{"t":"${answer}"`)) return;
    if (/^\{"t":"(refused|error)"/.test(start)) throw new Error(start);
  }
  throw new Error("the socket closed");
}

export function layerPatches(patches: Patch[]) {
  return { label: "Nudge", layerPatches: patches.map(({ id, ...set }) => ({ id, set })) };
}

async function serve(binary: string, folder: string): Promise<Server> {
  const flags = ["--data", folder, "--no-open", "--agent-rate", "0"];
  const server = await startServer(binary, (port) => ["serve", "--port", String(port), ...flags]);
  await fetch(`http://${HOST}:${server.port}/healthz`);
  return server;
}
