/** Reads the room's warnings about cells. They name each as `"words" (row 2, column 1)`, counting from 0. */

import { capitalized } from "../../ui/format";
import { hasCells, type Row, type Warning } from "../room";
import { type Place, placeName } from "./ranges";

const CELL = /"((?:[^"\\]|\\.)*)" \(row (\d+), column (\d+)\)/g;

/** Where a warning names a field, the control for it. */
const FOR_PEOPLE: [RegExp, string][] = [
  [/axisMin/g, "the lowest value"],
  [/axisMax/g, "the highest value"],
  [/; set headingRow .*/, ". Turn off “Heading row” to draw it"],
  [/; set totalRow to true .*/, ". If it is a total, turn on “Leave out the last row”"],
  [/; set totalRow to false .*/, ". Turn off “Leave out the last row” to draw it"],
  [/; use a smaller fontSize .*/, ". Make its text smaller, or its rows fewer"],
];

export const isAboutData = ({ code }: Warning): boolean => ["ambiguous-number", "not-a-number", "chart-data"].includes(code);

/** Undoes Rust's quoting, in which a no-break space is `\u{a0}`. */
const unescaped = (words: string) =>
  words.replace(/\\u\{(\w+)\}|\\(.)/g, (_, hex, char) => (hex ? String.fromCodePoint(Number.parseInt(hex, 16)) : char));

export const cellsNamedIn = ({ message }: Warning): (Place & { words: string })[] =>
  [...message.matchAll(CELL)].map(([, words = "", row, column]) => ({
    words: unescaped(words),
    row: Number(row),
    column: Number(column),
  }));

export const cellsWarnedOf = (warnings: readonly Warning[], layerId: string): Place[] =>
  warnings.filter((warning) => warning.layerId === layerId && warning.code === "not-a-number").flatMap(cellsNamedIn);

/** A warning about cells, in words for people. A tool's form has no names for its cells. */
export function adviceOnCells(warning: Warning, row: Row | undefined, hasNames = true): string | undefined {
  const { code, message } = warning;
  if (!isAboutData(warning) && !(hasCells(row) && code === "text-overflow")) return undefined;
  const named = ({ words, ...place }: Place & { words: string }) => `“${words}”${hasNames ? ` in ${placeName(place)}` : ""}`;
  const cells = cellsNamedIn(warning).map(named);
  const [cell] = cells;
  const reworded = message.replace(CELL, () => cells.shift() ?? "");
  if (code === "ambiguous-number" && cell) return `${cell} can be read in two ways. Which is it?`;
  if (code === "not-a-number") return `Not a number, and so left out: ${reworded.replace(/^.*?: /, "")}.`;
  if (message.startsWith("data has no numbers")) return "It has no numbers to draw. They go in the columns after the first.";
  if (message.startsWith("highlight names")) return "Its highlight is no longer among its categories or series.";
  return `${capitalized(FOR_PEOPLE.reduce((words, [field, control]) => words.replace(field, control), reworded))}.`;
}

/** What a number such as 1,250 is with each decimal mark, written so that it cannot be read in two ways. */
export function readingsOf(words: string): { ".": string; ",": string } {
  const [, whole = "1", mark = ",", rest = "250"] = /(\d+)([.,])(\d{3})/.exec(words) ?? [];
  const fraction = rest.replace(/0+$/, "");
  const asDecimals =
    fraction.length === 3 ? `About ${Number(Number(`${whole}.${rest}`).toFixed(2))}` : String(Number(`${whole}.${rest}`));
  return mark === "." ? { ".": asDecimals, ",": whole + rest } : { ".": whole + rest, ",": asDecimals };
}
