/** The document that this tab has open, for the agents that the tab hosts. */

import { useEffect } from "react";
import type { EditorSession } from "../editor/session";

export interface OpenEditor {
  session: EditorSession;
  /** Aborts when the person leaves the document. */
  closed: AbortSignal;
}

let current: OpenEditor | undefined;

export const openEditor = (): OpenEditor | undefined => current;

export function useOpenToAgents(session: EditorSession): void {
  useEffect(() => {
    const closing = new AbortController();
    const editor = { session, closed: closing.signal };
    current = editor;
    return () => {
      if (current === editor) current = undefined;
      closing.abort();
    };
  }, [session]);
}
