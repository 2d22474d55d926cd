/** A thin client of tldraw sync's wire protocol. Its acknowledgement is a committed `push_result`. */

import { once } from "node:events";
import { getTlsyncProtocolVersion } from "@tldraw/sync-core";
import WebSocket from "ws";
import { HOST, newFolder, startPeer } from "../process.ts";
import type { System } from "../system.ts";
import { schema } from "./tldraw-schema.ts";

declare module "@tldraw/sync-core" {
  /** Exported, but left out of the published types. */
  export function getTlsyncProtocolVersion(): number;
}

export async function startTldraw(): Promise<System> {
  const folder = newFolder();
  let documents = 0;

  async function join(name: string) {
    const socket = new WebSocket(`ws://${HOST}:${system.server.port}/${name}`);
    await once(socket, "open");
    const protocolVersion = getTlsyncProtocolVersion();
    socket.send(
      JSON.stringify({
        type: "connect",
        connectRequestId: "c",
        lastServerClock: -1,
        protocolVersion,
        schema: schema.serialize(),
      }),
    );
    await once(socket, "message");
    let [clientClock, acknowledge] = [0, () => {}];
    const push = (diff: [string, unknown][]) =>
      new Promise<void>((resolve) => {
        acknowledge = resolve;
        socket.send(JSON.stringify({ type: "push", clientClock: clientClock++, diff: Object.fromEntries(diff) }));
      });
    const client = { seen: 0, push };
    socket.on("error", () => {});
    socket.on("message", (frame: Buffer) => {
      for (const message of (JSON.parse(frame.toString()) as { data?: { type: string; action?: unknown }[] }).data ?? []) {
        if (message.type === "patch") client.seen++;
        else if (message.action === "commit") acknowledge();
        else throw new Error(`tldraw did not commit: ${JSON.stringify(message)}`);
      }
    });
    return client;
  }

  const system: System = {
    server: await startPeer("tldraw-server.ts", folder),
    async create(rows) {
      const name = `d${documents++}`;
      await (await join(name)).push(rows.map((row) => [row.id, ["put", { ...row, typeName: "layer" }]]));
      return name;
    },
    watch: join,
    async writer(name) {
      const { push } = await join(name);
      return (patches) => push(patches.map(({ id, x, fg }) => [id, ["patch", { x: ["put", x], fg: ["put", fg] }]]));
    },
    async restart() {
      await system.server.kill();
      system.server = await startPeer("tldraw-server.ts", folder);
    },
  };
  return system;
}
