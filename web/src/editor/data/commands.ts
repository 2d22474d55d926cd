/** What the keys, the menu and the panel do to an open grid. */

import type { CellStyle } from "../../generated/fields";
import { count } from "../../ui";
import { describe } from "../commands";
import { linkFrom } from "../panels/properties/link";
import type { Axis } from "../room";
import { restyleParagraph, restyleRuns, selectedParagraphs, selectedRunStyles, setLink, type TextCommand } from "../text/editing";
import type { Alignment, RunStyle } from "../text/model";
import { cellText, restyledValue, takesStyles } from "./cell-text";
import { inserting, merging, moving, removing, rewriting, splitting, styling } from "./changes";
import type { OpenGrid } from "./open-grid";
import { cellAt, cellRange, isSamePlace, lineCount, meets, mergesOf, placesIn, shownPlaces } from "./ranges";

export type CellEmphasis = "bold" | "italic" | "underline" | "strike";

/** "a row", "3 rows". */
const lines = (amount: number, axis: Axis) => (amount === 1 ? `a ${axis}` : count(amount, axis));

export function insertLines(open: OpenGrid, axis: Axis, index: number, amount = 1): void {
  open.change(`Add ${lines(amount, axis)} to`, ({ grid }) => inserting(grid, axis, index, amount));
  open.select({ ...open.range.first, [axis]: index });
}

/** A total stays last. */
export function appendLine(open: OpenGrid, axis: Axis): void {
  const { row, grid } = open.state;
  const hasTotal = axis === "row" && row.totalRow && grid.cells.length > 1;
  insertLines(open, axis, grid.ids[axis].length - (hasTotal ? 1 : 0));
}

export const canRemoveLines = (open: OpenGrid, axis: Axis): boolean =>
  lineCount(open.range, axis) < open.state.grid.ids[axis].length;

export function removeLines(open: OpenGrid, axis: Axis): void {
  const { range } = open;
  open.change(`Delete ${lines(lineCount(range, axis), axis)} of`, ({ grid }) => removing(grid, axis, range));
  open.select(range.first);
}

export function moveLines(open: OpenGrid, axis: Axis, gap: number): void {
  open.change(`Move ${lines(lineCount(open.range, axis), axis)} of`, ({ grid }, range) => moving(grid, axis, range, gap));
}

export function shiftLines(open: OpenGrid, axis: Axis, step: 1 | -1): void {
  const { first, last } = open.range;
  moveLines(open, axis, step === 1 ? last[axis] + 2 : first[axis] - 1);
}

export function clearCells(open: OpenGrid, what = "Clear cells of"): void {
  open.change(what, ({ grid }, range) => rewriting(grid, placesIn(range), () => ""));
}

export const fillCells = (open: OpenGrid, bg: string): void =>
  open.change("Fill cells of", ({ grid }, range) => styling(grid, range, { bg }));

export const styleCells = (open: OpenGrid, style: CellStyle): void =>
  open.change("Style cells of", ({ grid }, range) => styling(grid, range, style));

export const canMerge = ({ state, range }: OpenGrid): boolean => {
  const { first, last } = cellRange(state.grid, range.first);
  return state.row.kind === "table" && !(isSamePlace(first, range.first) && isSamePlace(last, range.last));
};

export const canSplit = ({ state, range }: OpenGrid): boolean => mergesOf(state.grid).some((merge) => meets(merge, range));

export const mergeCells = (open: OpenGrid): void => open.change("Merge cells of", ({ grid }, range) => merging(grid, range));
export const splitCells = (open: OpenGrid): void => open.change("Unmerge cells of", ({ grid }, range) => splitting(grid, range));

export function setColumnWidths({ room, state: { row } }: OpenGrid, gridColumns: string | null): void {
  room.edit(`Change column widths of ${describe(room.state.layers, [row.id])}`, {
    layerPatches: [{ id: row.id, set: { gridColumns } }],
  });
}

/** The words that a style is for: those selected in the open cell, or all of the selected cells'. */
export function selectedTexts({ state: { row, grid, text }, range, isTyping }: OpenGrid) {
  if (isTyping) return [text];
  const cells = shownPlaces(grid, range).map((place) => cellAt(grid, place));
  return cells.flatMap((cell) => (cell.value === "" ? [] : cellText(row, cell)));
}

function restyle(open: OpenGrid, command: TextCommand): void {
  if (!takesStyles(open.state.row)) return;
  // An empty cell has no words to style, so the style is for what is typed there next.
  if (selectedTexts(open).length === 0) open.startEditing();
  if (open.isTyping) {
    open.run(command);
    open.save();
  } else
    open.change("Style cells of", ({ row, grid }, range) =>
      rewriting(grid, shownPlaces(grid, range), (cell) => restyledValue(row, cell, command)),
    );
}

export const styleWords = (open: OpenGrid, style: RunStyle): void => restyle(open, (text) => restyleRuns(text, style));

/** An empty address takes the link away. */
export function linkWords(open: OpenGrid, typed: string): void {
  const link = linkFrom(open.room, typed);
  if (link !== undefined) restyle(open, setLink(link));
}

export const areBoldCells = ({ state: { grid }, range }: OpenGrid): boolean =>
  shownPlaces(grid, range).every((place) => Number(cellAt(grid, place).weight) >= 600);

export function toggleEmphasis(open: OpenGrid, name: CellEmphasis): void {
  // No markup makes the words of a bold cell lighter.
  if (name === "bold" && !open.isTyping && areBoldCells(open)) {
    styleCells(open, { weight: "400" });
    return;
  }
  const styles = selectedTexts(open).flatMap(selectedRunStyles);
  styleWords(open, { [name]: styles.length > 0 && styles.every((style) => style[name]) ? undefined : true });
}

export function alignWords(open: OpenGrid, align: Alignment): void {
  restyle(open, (text) => selectedParagraphs(text).reduce((tr, each) => restyleParagraph(tr, each, { align }), text.tr));
}
