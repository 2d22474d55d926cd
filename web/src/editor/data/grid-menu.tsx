import { useRef } from "react";
import { createPortal } from "react-dom";
import { count, Menu, MenuItem, MenuSeparator } from "../../ui";
import { raiseCopy, readFromMenu } from "../actions/clipboard";
import { comboLabel } from "../actions/keys";
import type { Point } from "../geometry";
import type { Axis } from "../room";
import { copyCells, pasteCells } from "./clipboard";
import * as commands from "./commands";
import { equalTracks } from "./edges";
import type { OpenGrid } from "./open-grid";
import { AXES, lineCount } from "./ranges";

const SIDES = { row: ["above", "below"], column: ["to the left", "to the right"] } as const;

const item = (label: string, onAction: () => void, { keys = "", isEnabled = true } = {}) => (
  <MenuItem key={label} shortcut={keys && comboLabel(keys)} isDisabled={!isEnabled} onAction={onAction}>
    {label}
  </MenuItem>
);

export function GridMenu({ open, at }: { open: OpenGrid; at: Point }) {
  const anchor = useRef<HTMLSpanElement>(null);
  const { room, range } = open;
  const { row, grid } = open.state;
  const close = () => open.store.setState({ menuAt: undefined });
  const copy = (type: "copy" | "cut") => raiseCopy(room, type, (event) => copyCells(open, event, type));
  async function paste() {
    const clipboard = await readFromMenu(room);
    if (clipboard) pasteCells(open, clipboard);
  }
  const lines = (axis: Axis) => (lineCount(range, axis) === 1 ? axis : count(lineCount(range, axis), axis));
  // With whole rows selected, columns are beside the point.
  const partial = AXES.filter((axis) => commands.canRemoveLines(open, axis));
  const insertions = (partial.length > 0 ? partial : AXES).flatMap((axis) =>
    [range.first[axis], range.last[axis] + 1].map((index, side) =>
      item(`Insert ${lines(axis)} ${SIDES[axis][side]}`, () => commands.insertLines(open, axis, index, lineCount(range, axis))),
    ),
  );
  return (
    <>
      {createPortal(<span ref={anchor} style={{ position: "fixed", left: at.x, top: at.y }} />, document.body)}
      <Menu
        aria-label="Cell actions"
        autoFocus
        placement="bottom start"
        onClose={close}
        popover={{ triggerRef: anchor, isOpen: true, onOpenChange: close }}
      >
        {item("Copy", () => copy("copy"), { keys: "Mod+C" })}
        {item("Cut", () => copy("cut"), { keys: "Mod+X" })}
        {item("Paste", paste, { keys: "Mod+V" })}
        {item("Clear", () => commands.clearCells(open), { keys: "Delete" })}
        <MenuSeparator />
        {insertions}
        {partial.map((axis) => item(`Delete ${lines(axis)}`, () => commands.removeLines(open, axis)))}
        {row.kind === "table" && (
          <>
            <MenuSeparator />
            {item("Merge cells", () => commands.mergeCells(open), { isEnabled: commands.canMerge(open) })}
            {item("Unmerge cells", () => commands.splitCells(open), { isEnabled: commands.canSplit(open) })}
            {item("Make columns equal", () => commands.setColumnWidths(open, equalTracks(grid.ids.column.length)))}
            {item("Fit columns to their words", () => commands.setColumnWidths(open, null))}
          </>
        )}
      </Menu>
    </>
  );
}
