/** Hocuspocus with its SQLite extension as it comes: it acknowledges from memory, and saves 2 to 10 s later. */

import { SQLite } from "@hocuspocus/extension-sqlite";
import { Server } from "@hocuspocus/server";

const [port, folder] = process.argv.slice(2);
const extensions = [new SQLite({ database: `${folder}/documents.sqlite` })];
await new Server({ address: "127.0.0.1", port: Number(port), quiet: true, extensions }).listen();
