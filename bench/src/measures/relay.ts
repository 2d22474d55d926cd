/** Calls through `easel relay` to editors that answer at once, against the SDK's call that does nothing. */

import { once } from "node:events";
import WebSocket from "ws";
import { EASEL } from "../easel.ts";
import { type CallTool, mcpClient } from "../mcp.ts";
import { cpuMicros, type Finding, now } from "../measure.ts";
import { HOST, type Server, startPeer, startServer } from "../process.ts";

const CONNECTIONS = 32;
/** The relay gives one address ten invitations a minute. */
const MANY_EDITORS = 8;
const ORIGIN = "http://localhost";

async function cpuPerCall(server: Server, call: (connection: number) => Promise<unknown>): Promise<number> {
  let micros = 0;
  for (const duration of [4000, 8000]) {
    const [start, before] = [now(), cpuMicros(server.pid)];
    let calls = 0;
    const keepCalling = async (_: unknown, connection: number) => {
      for (; now() - start < duration; calls++) await call(connection);
    };
    await Promise.all(Array.from({ length: CONNECTIONS }, keepCalling));
    micros = (cpuMicros(server.pid) - before) / calls;
  }
  await server.kill();
  return micros;
}

/** Returns the agent's token. */
async function attachEditor(port: number): Promise<string> {
  const documentId = "doc:benchmark";
  const headers = { origin: ORIGIN, "content-type": "application/json" };
  const minted = await fetch(`http://${HOST}:${port}/live/invitations`, {
    method: "POST",
    headers,
    body: JSON.stringify({ documentId, permission: "edit" }),
  });
  const { token, editorToken } = (await minted.json()) as { token: string; editorToken: string };
  const socket = new WebSocket(`ws://${HOST}:${port}/live/editor`, { origin: ORIGIN });
  await once(socket, "open");
  socket.send(JSON.stringify({ editorToken }));
  await once(socket, "message");
  const result = {
    protocol: "live-v1",
    tool: "design",
    engine: "benchmark",
    documentId,
    rows: [],
    width: 1,
    height: 1,
    selection: [],
    revision: "1",
  };
  socket.on("error", () => {});
  socket.on("message", (frame: Buffer) => {
    socket.send(JSON.stringify({ jsonrpc: "2.0", id: (JSON.parse(frame.toString()) as { id: number }).id, result }));
  });
  return token;
}

async function throughRelay(editors: number): Promise<number> {
  const server = await startServer(EASEL, (port) => ["relay", "--port", String(port), "--agent-rate", "0"]);
  const agents: CallTool[] = [];
  while (agents.length < editors) {
    const agent = mcpClient(server.port, "/live/mcp", await attachEditor(server.port), CONNECTIONS / editors);
    await agent("lolly_live_connect", { client: "Benchmark" });
    agents.push(agent);
  }
  return cpuPerCall(server, async (connection) => agents[connection % editors]?.("lolly_live_document", {}));
}

export async function relay(): Promise<Finding[]> {
  const [toMany, toOne] = [await throughRelay(MANY_EDITORS), await throughRelay(1)];
  const theirs = await startPeer("sdk-server.ts");
  const direct = mcpClient(theirs.port, "/mcp", "", CONNECTIONS);
  const baseline = { name: "the TypeScript SDK", value: await cpuPerCall(theirs, () => direct("nothing", { note: "x" })) };
  const against = { unit: "µs", baseline, target: { atMost: 1 / 8 } };
  return [
    { measure: `CPU per call through the relay, to ${MANY_EDITORS} editors`, easel: toMany, ...against },
    { measure: "The same to one editor, which takes a call at a time", easel: toOne, ...against },
  ];
}
