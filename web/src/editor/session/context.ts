import { createContext, use } from "react";
import { useStore } from "zustand";
import type { EditorSession } from "./session";
import type { EditorState } from "./state";

export const SessionContext = createContext<EditorSession | null>(null);

/** The open document's actions. `session.state` reads the store without subscribing to it. */
export function useSession(): EditorSession {
  const session = use(SessionContext);
  if (!session) throw new Error("useSession needs an open document around it");
  return session;
}

/** Subscribes to a part of the editor's state. The selector must return something stable, or be wrapped in zustand's `useShallow`. */
export function useEditor<Part>(selector: (state: EditorState) => Part): Part {
  return useStore(useSession().store, selector);
}
