/** tldraw sync with one SQLite file for each room, as durable as Easel: WAL and `synchronous = FULL`. */

import { DatabaseSync } from "node:sqlite";
import { NodeSqliteWrapper, SQLiteSyncStorage, TLSocketRoom } from "@tldraw/sync-core";
import { WebSocketServer } from "ws";
import { type LayerRecord, schema } from "./tldraw-schema.ts";

const [port, folder] = process.argv.slice(2);
const rooms = new Map<string, TLSocketRoom<LayerRecord>>();

function openRoom(name: string): TLSocketRoom<LayerRecord> {
  const database = new DatabaseSync(`${folder}/${name}.db`);
  database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
  const sql = new NodeSqliteWrapper(database);
  const snapshot = SQLiteSyncStorage.hasBeenInitialized(sql)
    ? undefined
    : { documents: [], documentClock: 0, schema: schema.serialize() };
  // The driver sends no pings, and must not be dropped for that.
  return new TLSocketRoom({ schema, storage: new SQLiteSyncStorage<LayerRecord>({ sql, snapshot }), clientTimeout: 600_000 });
}

new WebSocketServer({ host: "127.0.0.1", port: Number(port) }).on("connection", (socket, request) => {
  const name = String(request.url).replace(/\W/g, "");
  const room = rooms.get(name) ?? openRoom(name);
  rooms.set(name, room);
  room.handleSocketConnect({ sessionId: crypto.randomUUID(), socket });
});
