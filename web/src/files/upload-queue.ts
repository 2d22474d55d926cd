import { create } from "zustand";
import { refresh } from "../api/actions";
import { moveToFolder } from "../projects/folders";
import { messageOf } from "../ui";
import type { Shelf } from "./files";
import { upload } from "./upload";

export interface Transfer {
  id: number;
  name: string;
  size: number;
  fraction: number;
  status: "waiting" | "sending" | "done" | "failed";
  failure?: string;
  /** Stops it if it is under way, and takes it off the list. */
  dismiss: () => void;
}

const DONE_SHOWN_MILLISECONDS = 4000;

export const useTransfers = create<Transfer[]>(() => []);

let lastId = 0;
let queue = Promise.resolve();

/** Uploads one file at a time, which keeps within the server's limit on unfinished uploads. It goes on while pages change. */
export function enqueueUploads(shelf: Shelf, files: File[], folderId?: string) {
  for (const file of files) {
    const id = ++lastId;
    const canceller = new AbortController();
    const update = (change: Partial<Transfer>) =>
      useTransfers.setState((all) => all.map((transfer) => (transfer.id === id ? { ...transfer, ...change } : transfer)), true);
    const dismiss = () => {
      canceller.abort();
      useTransfers.setState((all) => all.filter((transfer) => transfer.id !== id), true);
    };
    const send = async () => {
      update({ status: "sending" });
      const stored = await upload(shelf, file, { signal: canceller.signal, onProgress: (fraction) => update({ fraction }) });
      if (folderId && "id" in shelf) await moveToFolder(shelf.id, { kind: "file", ref: stored.id }, folderId);
      await refresh();
      update({ status: "done" });
      setTimeout(dismiss, DONE_SHOWN_MILLISECONDS);
    };
    useTransfers.setState(
      (all) => [...all, { id, name: file.name, size: file.size, fraction: 0, status: "waiting", dismiss }],
      true,
    );
    queue = queue.then(send).catch((error) => update({ status: "failed", failure: messageOf(error) }));
  }
}
