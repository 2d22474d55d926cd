import { redo, undo } from "prosemirror-history";
import { comboOf } from "../actions/keys";
import { EMPHASIS_KEYS } from "../actions/text-keys";
import type { Axis } from "../room";
import { insertText, select, wholeOf } from "../text/editing";
import { appendLine, clearCells, shiftLines, toggleEmphasis } from "./commands";
import type { OpenGrid } from "./open-grid";
import { FIRST_PLACE, lastPlace, type Place, stepFrom, tabFrom } from "./ranges";

type Keys = Record<string, (open: OpenGrid) => unknown>;

const ARROWS: Record<string, [axis: Axis, step: 1 | -1]> = {
  ArrowLeft: ["column", -1],
  ArrowRight: ["column", 1],
  ArrowUp: ["row", -1],
  ArrowDown: ["row", 1],
};

const arrows = (modifiers: string, action: (open: OpenGrid, axis: Axis, step: 1 | -1) => void): Keys =>
  Object.fromEntries(Object.entries(ARROWS).map(([key, move]) => [modifiers + key, (open) => action(open, ...move)]));

const edgeFrom = ({ state }: OpenGrid, place: Place, axis: Axis, step: 1 | -1): Place => ({
  ...place,
  [axis]: step === 1 ? lastPlace(state.grid)[axis] : 0,
});

/** After the last cell it adds a row. */
function tab(open: OpenGrid, step: 1 | -1): void {
  const { grid, active } = open.state;
  const from = open.tabbedFrom ?? active.column;
  const next = tabFrom(grid, active, step);
  if (!next && step === 1) appendLine(open, "row");
  open.select(next ?? (step === 1 ? { ...open.state.active, column: 0 } : active));
  if (next?.row === active.row) open.tabbedFrom = from;
}

function enter(open: OpenGrid): void {
  const { grid, active } = open.state;
  const { row } = stepFrom(grid, active, "row", 1);
  open.select({ row, column: row === active.row ? active.column : (open.tabbedFrom ?? active.column) });
}

const breakLine = (open: OpenGrid) => open.run(insertText("\n"));

/** Once the cell is as it was, the next undo is of the document. */
const undoTyping = (open: OpenGrid) => undo(open.view.state, open.view.dispatch) || open.commit();

const ALWAYS: Keys = {
  Tab: (open) => tab(open, 1),
  "Shift+Tab": (open) => tab(open, -1),
  ...Object.fromEntries(
    (["bold", "italic", "underline", "strike"] as const).map((name) => [
      EMPHASIS_KEYS[name].keys,
      (open: OpenGrid) => toggleEmphasis(open, name),
    ]),
  ),
};

const STEPS = arrows("", (open, axis, step) => open.select(stepFrom(open.state.grid, open.state.active, axis, step)));

const SELECTING: Keys = {
  ...ALWAYS,
  ...STEPS,
  ...arrows("Shift+", (open, axis, step) =>
    open.select(open.state.active, stepFrom(open.state.grid, open.state.corner, axis, step)),
  ),
  ...arrows("Mod+", (open, axis, step) => open.select(edgeFrom(open, open.state.active, axis, step))),
  ...arrows("Mod+Shift+", (open, axis, step) => open.select(open.state.active, edgeFrom(open, open.state.corner, axis, step))),
  ...arrows("Alt+Shift+", shiftLines),
  Home: (open) => open.select(edgeFrom(open, open.state.active, "column", -1)),
  End: (open) => open.select(edgeFrom(open, open.state.active, "column", 1)),
  "Mod+Home": (open) => open.select(FIRST_PLACE),
  "Mod+End": (open) => open.select(lastPlace(open.state.grid)),
  "Mod+A": (open) => open.select(FIRST_PLACE, lastPlace(open.state.grid)),
  Enter: (open) => open.startEditing(),
  "Shift+Enter": (open) => open.close(),
  F2: (open) => open.startEditing(),
  Backspace: (open) => clearCells(open),
  Delete: (open) => clearCells(open),
  Escape: (open) => open.close(),
  "Mod+Z": (open) => open.room.undo(),
  "Mod+Shift+Z": (open) => open.room.redo(),
  "Mod+Y": (open) => open.room.redo(),
};

const EDITING: Keys = {
  ...ALWAYS,
  Enter: enter,
  "Shift+Enter": breakLine,
  "Alt+Enter": breakLine,
  "Mod+Enter": (open) => open.commit(),
  Escape: (open) => open.commit(),
  "Mod+A": (open) => open.run((text) => select(text, wholeOf(text.doc).from, wholeOf(text.doc).to)),
  "Mod+Z": undoTyping,
  "Mod+Shift+Z": ({ view }) => redo(view.state, view.dispatch),
  "Mod+Y": ({ view }) => redo(view.state, view.dispatch),
};

const KEYS = { selecting: SELECTING, entering: { ...EDITING, ...STEPS }, editing: EDITING };

/** Returns whether it took the key. */
export function onKey(open: OpenGrid, event: KeyboardEvent): boolean {
  const combo = comboOf(event);
  // After Tabs, Enter starts the next row, even from a cell that was left as it is.
  const action = combo === "Enter" && open.tabbedFrom !== undefined ? enter : KEYS[open.state.mode][combo];
  action?.(open);
  return action !== undefined;
}
