import { asTabbed, clipboardCells, copiedCellFormats, hasTooManyCells, TOO_MANY_CELLS } from "../commands";
import type { GridCell } from "../room";
import { insertText } from "../text/editing";
import { writeMarkup } from "../text/markup";
import { plainParagraphs } from "../text/model";
import { copiedCells, pasting, pastingText, typedValue } from "./changes";
import { clearCells } from "./commands";
import type { OpenGrid } from "./open-grid";

export function copyCells(open: OpenGrid, event: ClipboardEvent, type = event.type): void {
  event.preventDefault();
  open.commit();
  const formats = copiedCellFormats(copiedCells(open.state.grid, open.range));
  for (const [format, content] of Object.entries(formats)) event.clipboardData?.setData(format, content);
  if (type === "cut") clearCells(open, "Cut cells of");
}

/** Easel's own cells bring their fills, and so also their lack of one. */
function pasteBlock(open: OpenGrid, cells: GridCell[][], isOwn: boolean): void {
  open.commit();
  const { row, grid } = open.state;
  const { first } = open.range;
  const landed = (cell: GridCell, index: number): GridCell => {
    const value = typeof cell.value === "string" ? typedValue(grid, first.column + index, cell.value) : cell.value;
    return row.kind === "table" ? { ...(isOwn && { bg: "" }), ...cell, value } : { value };
  };
  const block = cells.map((each) => each.map(landed));
  const { changes, range } = pasting(grid, open.range, block);
  open.change("Paste cells in", () => changes);
  open.select(range.first, range.last);
}

/** Several cells are laid out from the selected one. Words go in at the caret, or else fill the selection. */
export function pasteCells(open: OpenGrid, clipboard: Pick<DataTransfer, "getData">): void {
  if (hasTooManyCells(clipboard)) {
    open.room.notify(TOO_MANY_CELLS);
    return;
  }
  const text = clipboard.getData("text/plain");
  const words = text.replace(/\r?\n$/, "");
  const { cells = [], isOwn = false } = clipboardCells(clipboard) ?? {};
  const cellCount = cells.flat().length;
  if (open.isTyping && cellCount <= 1 && !words.includes("\t")) open.run(insertText(words));
  else if (cellCount > 0) pasteBlock(open, cells, isOwn);
  else if (/[\t\r\n]/.test(words))
    open.change("Paste cells in", ({ grid }, { first }) => pastingText(grid, first, text, asTabbed(text)));
  else if (words) pasteBlock(open, [[{ value: writeMarkup(plainParagraphs(words)) }]], false);
  else open.room.notify("The clipboard holds no cells or words. To paste a picture or a layer, press Escape first.");
}
