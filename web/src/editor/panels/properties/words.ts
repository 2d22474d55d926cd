import { useSyncExternalStore } from "react";
import type { OpenText } from "../../canvas/typing/open-text";
import { restyle, restyling } from "../../commands";
import { type ParagraphLook, paragraphLooks, type RunLook, runLooks, type TextCommand, wholeText } from "../../text/editing";
import { common, type Subject } from "./subject";

/** The words that the Type section reads and changes: the selection in an open text, or else all of the selected layers'. */
export interface Words {
  isReadOnly: boolean;
  /** The value that they share, or null. */
  run<Name extends keyof RunLook>(name: Name): RunLook[Name] | null;
  paragraph<Name extends keyof ParagraphLook>(name: Name): ParagraphLook[Name] | null;
  /** `what` names the change in the history. */
  set(what: string, command: TextCommand): void;
  /** Shows a change without making it; null takes it away. */
  preview(command: TextCommand | null): void;
}

export const WEIGHTS = ["Thin", "Extra light", "Light", "Regular", "Medium", "Semibold", "Bold", "Extra bold", "Black"].map(
  (label, index) => ({ id: (index + 1) * 100, label }),
);

export const NEVER_CHANGES = () => () => {};

export function useWords({ room, rows, isReadOnly }: Subject, open: OpenText | undefined): Words {
  const read = () => {
    const texts = open ? [open.store.getState()] : rows.map((row) => ({ state: wholeText(row), row }));
    return {
      runs: texts.flatMap(({ state, row }) => runLooks(state, row)),
      paragraphs: texts.flatMap(({ state, row }) => paragraphLooks(state, row)),
    };
  };
  // Most keys change nothing that the panel shows.
  useSyncExternalStore(open?.store.subscribe ?? NEVER_CHANGES, () => open && JSON.stringify(read()));
  const { runs, paragraphs } = read();
  return {
    isReadOnly,
    run: (name) => common(runs.map((look) => look[name])),
    paragraph: (name) => common(paragraphs.map((look) => look[name])),
    set: (what, command) => (open ? open.runAlone(command) : restyle(room, rows, what, command)),
    preview(command) {
      if (open) open.preview(command);
      else if (command) room.draft({ layerPatches: restyling(rows, command) });
      else room.cancelDraft();
    },
  };
}
