/** The files that this person's agents hand over. */

import { useEffect } from "react";
import { fetchFile } from "../api/client";
import type { RoomClient } from "../editor/room";
import { saveBlob } from "../page/download";
import { messageOf, toast, toastError } from "../ui";

async function download(documentId: string, name: string, query: string): Promise<void> {
  toast(`Making ${name}…`);
  try {
    saveBlob(name, await fetchFile(`/api/v1/sessions/${documentId}/export?${query}`));
  } catch (error) {
    toastError(`Could not export ${name}. ${messageOf(error)}`);
  }
}

/** Nothing is downloaded until the person asks for it. The offer waits, since they may be in their chat with the agent. */
export function useExportOffers(room: RoomClient): void {
  useEffect(
    () =>
      room.onNews((news) => {
        if (news.t !== "export-offered") return;
        const { agent, name, query } = news;
        toast(`${agent} has ${name} ready for you.`, {
          label: "Download",
          onPress: () => download(room.id, name, query),
          waits: true,
          subject: `${room.id}?${query}`,
        });
      }),
    [room],
  );
}
