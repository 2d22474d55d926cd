/** A thin client of Hocuspocus's wire protocol, with one Y.Map for each row. Its acknowledgement is `SyncStatus`. */

import { once } from "node:events";
import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";
import WebSocket from "ws";
import * as Y from "yjs";
import { sleep } from "../measure.ts";
import { HOST, newFolder, startPeer } from "../process.ts";
import type { System } from "../system.ts";

const FRAME = { sync: 0, auth: 2, status: 8 };
const SYNC = { request: 0, state: 1, update: 2 };
/** Two fields on three layers. The server may merge several edits into one update. */
const ITEMS_PER_EDIT = 6;
const SAVED_WITHIN_MS = 11_000;

type Layers = Y.Map<Y.Map<unknown>>;

export async function startHocuspocus(): Promise<System> {
  const folder = newFolder();
  let documents = 0;

  async function join(name: string) {
    const socket = new WebSocket(`ws://${HOST}:${system.server.port}`);
    await once(socket, "open");
    const send = (type: number, kind: number, bytes: Uint8Array) =>
      socket.send(
        encoding.encode((encoder) => {
          encoding.writeVarString(encoder, name);
          encoding.writeVarUint(encoder, type);
          encoding.writeVarUint(encoder, kind);
          encoding.writeVarUint8Array(encoder, bytes);
        }),
      );
    const state = Promise.withResolvers<Uint8Array>();
    const client = { seen: 0, acknowledge: () => {}, send, state: state.promise };
    socket.on("error", () => {});
    socket.on("message", (frame: Buffer) => {
      const decoder = decoding.createDecoder(frame);
      decoding.readVarString(decoder);
      const [type, kind] = [decoding.readVarUint(decoder), decoding.readVarUint(decoder)];
      if (type === FRAME.status && kind !== 1) throw new Error("Hocuspocus refused an update");
      if (type === FRAME.status) client.acknowledge();
      if (type === FRAME.sync && kind === SYNC.state) state.resolve(decoding.readVarUint8Array(decoder));
      if (type === FRAME.sync && kind === SYNC.update) {
        const { from, to } = Y.parseUpdateMeta(decoding.readVarUint8Array(decoder));
        for (const [author, end] of to) client.seen += (end - (from.get(author) ?? 0)) / ITEMS_PER_EDIT;
      }
    });
    send(FRAME.auth, 0, new Uint8Array());
    send(FRAME.sync, SYNC.request, Uint8Array.of(0));
    await client.state;
    return client;
  }

  async function editor(name: string) {
    const [client, document] = [await join(name), new Y.Doc()];
    Y.applyUpdate(document, await client.state);
    document.on("update", (update) => client.send(FRAME.sync, SYNC.update, update));
    return (change: (layers: Layers) => void) =>
      new Promise<void>((resolve) => {
        client.acknowledge = resolve;
        document.transact(() => change(document.getMap("layers")));
      });
  }

  const system: System = {
    server: await startPeer("hocuspocus-server.ts", folder),
    async create(rows) {
      const name = `d${documents++}`;
      await (await editor(name))((layers) => {
        for (const row of rows) layers.set(row.id, new Y.Map(Object.entries(row)));
      });
      return name;
    },
    watch: join,
    async writer(name) {
      const change = await editor(name);
      return (patches) =>
        change((layers) => {
          for (const { id, x, fg } of patches) {
            layers.get(id)?.set("x", x);
            layers.get(id)?.set("fg", fg);
          }
        });
    },
    async restart() {
      await sleep(SAVED_WITHIN_MS);
      await system.server.kill();
      system.server = await startPeer("hocuspocus-server.ts", folder);
    },
  };
  return system;
}
