/** Find and replace in the cells of a table or a chart, which are searched as one text with a line for each. */

import { type CellChange, gridOf, type Operation, type Row } from "../room";
import { paragraphsOf, textChanges, wordsOfRow } from "../text/row-text";
import { replaced, type Span } from "../text/search";

/** Each cell in reading order, as a text layer. */
function cellsOf(row: Row) {
  const { cells, ids } = gridOf(row);
  return cells.flatMap((line, down) =>
    line.map(({ value }, across) => ({
      place: { row: { id: ids.row[down] ?? "" }, column: { id: ids.column[across] ?? "" } },
      isNumber: typeof value === "number",
      text: { id: row.id, plainText: row.plainText, text: String(value) } satisfies Row,
    })),
  );
}

const known = new WeakMap<Row, string>();

export function wordsOfCells(row: Row): string {
  const words =
    known.get(row) ??
    cellsOf(row)
      .map(({ text }) => wordsOfRow(text))
      .join("\n");
  known.set(row, words);
  return words;
}

export function replacingInCells(row: Row, spans: readonly Span[], replacement: string): Operation {
  let next = 0;
  const set = cellsOf(row).flatMap(({ place, isNumber, text }): CellChange[] => {
    const from = next;
    next += wordsOfRow(text).length + 1;
    const own = spans.flatMap(({ start, end }) =>
      from <= start && start < next ? { start: start - from, end: end - from } : [],
    );
    if (own.length === 0) return [];
    const value = textChanges(text, replaced(paragraphsOf(text), own, replacement)).text ?? "";
    return [{ ...place, value: isNumber && String(Number(value)) === value ? Number(value) : value }];
  });
  return { op: "data", id: row.id, set };
}
