/** Cells on the clipboard. Delimited text is only recognised here: the room reads it. */

import type { GridCell } from "../room/cells";
import { htmlNote, noteIn, tableFromHtml, tableHtmlOf } from "../text/html";
import { readMarkup } from "../text/markup";
import { linesOf, markedTextOf } from "../text/model";

type Clipboard = Pick<DataTransfer, "getData">;

export interface TableSource {
  /** Cells, or delimited text for the room to read. */
  data: string | GridCell[][];
  /** The same cells, for their merges, which text cannot say. */
  merged?: readonly GridCell[][];
  name?: string;
}

/** No table within the room's limits has this much text. */
export const MAX_CELL_TEXT = 2_000_000;
export const TOO_MANY_CELLS = "That is too much for a table, which holds at most 1,000 rows, 40 columns and 5,000 cells.";
const MAX_CELLS = 5000;
const MAX_LOOKED_AT = 100_000;
const MAX_LINES_LOOKED_AT = 50;
const INDENT_OR_MARKER = /^\t|^\s*([-*•·◦▪]|\w{1,2}[.)])\t/;
const QUOTED_CELL = /(?<=^|[\t;,])"(?:[^"]|"")*"(?=$|[\t;,])/gm;
/** A comma or a semicolon that parts cells has no space after it, as one in a sentence has. */
const DELIMITERS = [/;(?! )/, /,(?! )/];
/** A comma between digits, as in 1,250 or 1,5. */
const NUMBER_WITH_COMMA = /^\D*\d+(,\d{3})+\D*$|^\P{L}?\d[\d.]*,\d+\s*\P{L}?$/u;

export const wordsOfCell = ({ value }: GridCell): string => markedTextOf(readMarkup(String(value)));

const quoted = (words: string) => `"${words.replaceAll('"', '""')}"`;

const tabbedText = (rows: readonly string[][]) =>
  rows.map((row) => row.map((words) => (/["\t\r\n]/.test(words) ? quoted(words) : words)).join("\t")).join("\n");

/** Spreadsheets always copy with tabs, so a comma in a single column parts nothing. */
export const asTabbed = (text: string): string => `sep=\t\n${text}`;

/** Cells as a clipboard holds them, by media type. Easel gets them back with their styles, fills and merges. */
export function copiedCellFormats(cells: readonly GridCell[][]) {
  const plain = tabbedText(cells.map((row) => row.map(wordsOfCell)));
  return { "text/plain": plain, "text/html": tableHtmlOf(cells) + htmlNote("cells", JSON.stringify(cells)) };
}

function isCell(cell: Partial<GridCell> | null): boolean {
  return typeof cell?.value === "string" || typeof cell?.value === "number";
}

const lettersOf = (cells: readonly GridCell[][]) => cells.flat().map(wordsOfCell).join("").replace(/\s/g, "");

/** Nothing, if another program has kept the note while the cells were changed there. */
function ownCells(html: string, shown: readonly GridCell[][]): GridCell[][] | undefined {
  try {
    const cells: GridCell[][] = JSON.parse(noteIn(html, "cells") ?? "");
    return cells.every((row) => row.every(isCell)) && lettersOf(cells) === lettersOf(shown) ? cells : undefined;
  } catch {
    return undefined;
  }
}

/** Tells without reading them, which would take seconds for a whole spreadsheet. */
export function hasTooManyCells(clipboard: Clipboard): boolean {
  const plain = clipboard.getData("text/plain");
  const cellCount = clipboard.getData("text/html").match(/<t[dh][\s>]/gi)?.length ?? 0;
  return cellCount > MAX_CELLS || (plain.length > MAX_CELL_TEXT && isDelimited(plain));
}

/** The cells of a clipboard that holds one table and nothing else. */
export function clipboardCells(clipboard: Clipboard): { cells: GridCell[][]; isOwn: boolean } | undefined {
  const html = clipboard.getData("text/html");
  const cells = /<table/i.test(html) ? tableFromHtml(html) : undefined;
  // Excel writes ### for a number that is too wide for its column. Its plain text has the number.
  if (!cells || cells.flat().some(({ value }) => /^#{3,}$/.test(String(value)))) return undefined;
  const own = ownCells(html, cells);
  return { cells: own ?? cells, isOwn: own !== undefined };
}

/** Whether plain text is rows of cells, and not prose, a list or indented code. */
export function isDelimited(text: string): boolean {
  if (/^\ufeff?"?sep=.\s*"?$/m.test(linesOf(text.slice(0, 20))[0] ?? "")) return true;
  const lines = linesOf(text.slice(0, MAX_LOOKED_AT).replace(QUOTED_CELL, "cell")).filter((line) => line.trim() !== "");
  const sample = lines.slice(0, MAX_LINES_LOOKED_AT);
  const partsAllAlike = (delimiter: RegExp) => {
    const [first = 0, ...others] = sample.map((line) => line.split(delimiter).length);
    return first > 1 && others.every((count) => count === first);
  };
  const isIndented = sample.every((line) => INDENT_OR_MARKER.test(line));
  if (partsAllAlike(/\t/)) return !isIndented && (sample.length > 1 || !/[.!?]\s*$/.test(text));
  const isEndOfLine = sample.every((line) => /^[^,;]*[,;]\s*$/.test(line));
  const isOneColumn = sample.every((line) => !line.includes(";") && NUMBER_WITH_COMMA.test(line));
  return sample.length > 1 && !isEndOfLine && !isOneColumn && DELIMITERS.some(partsAllAlike);
}

/** As text, so that the room tells whether the first row is a heading. Quotes keep an empty row. */
const textOf = (cells: readonly GridCell[][]) =>
  asTabbed(cells.map((row) => row.map(wordsOfCell).map(quoted).join("\t")).join("\n"));

/** Without the empty rows and columns at the end, which the room would drop from under a merged cell. */
function trimmed(cells: readonly GridCell[][]): GridCell[][] {
  const lengths = cells.map((row) => row.findLastIndex(({ value }) => value !== "") + 1);
  const [height, width] = [lengths.findLastIndex(Boolean) + 1, Math.max(...lengths)];
  const fitted = ({ value, rowSpan, columnSpan = 1 }: GridCell, row: number, column: number): GridCell =>
    rowSpan ? { value, rowSpan: Math.min(rowSpan, height - row), columnSpan: Math.min(columnSpan, width - column) } : { value };
  return cells.slice(0, height).map((each, row) => each.slice(0, width).map((cell, column) => fitted(cell, row, column)));
}

/** What a clipboard holds for a new table. One cell is only words. */
export function pastedTable(clipboard: Clipboard): TableSource | undefined {
  const copied = clipboardCells(clipboard);
  if (copied) {
    const cells = copied.isOwn ? copied.cells : trimmed(copied.cells);
    if (cells.flat().length <= 1) return undefined;
    return copied.isOwn ? { data: cells } : { data: textOf(cells), merged: cells };
  }
  const plain = clipboard.getData("text/plain");
  return isDelimited(plain) ? { data: plain } : undefined;
}

/** Text for the room to read, where a paste of several lines can only mean cells. */
export function pastedCellText(clipboard: Clipboard): string | undefined {
  const { data } = pastedTable(clipboard) ?? {};
  const plain = clipboard.getData("text/plain");
  if (data) return typeof data === "string" ? data : textOf(data);
  return linesOf(plain.trim()).length > 1 ? plain : undefined;
}
