/** What Easel and its peers have in common, as far as the workload goes. */

import type { Server } from "./process.ts";
import type { Patch, Row } from "./workload.ts";

export type System = {
  server: Server;
  /** Stores a document and returns its name. */
  create(rows: Row[]): Promise<string>;
  /** Resolves when the whole document has arrived. */
  watch(name: string): Promise<Watcher>;
  /** The function resolves with the edit's acknowledgement. */
  writer(name: string): Promise<(patches: Patch[]) => Promise<unknown>>;
  /** A new process on the same data, with no document open. */
  restart(): Promise<void>;
};

/** Counts the edits that have reached it. */
export type Watcher = { seen: number };
