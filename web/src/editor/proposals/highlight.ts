import { create } from "zustand";
import type { Step } from "./steps";

interface Highlight {
  /** The steps that the pointer or the focus is on in the list. The canvas then outlines only theirs. */
  steps: readonly Step[] | null;
  hasOutlines: boolean;
}

export const useHighlight = create<Highlight>(() => ({ steps: null, hasOutlines: true }));

export const highlight = (steps: Highlight["steps"]): void => useHighlight.setState({ steps });
