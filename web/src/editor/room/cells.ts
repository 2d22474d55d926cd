/** The cells of a table or a chart, and a guess at what the `data` operation makes of them. */

import type { Cell, CellStyle } from "../../generated/fields";
import type { Fields, Operation, Row } from "./types";

export type DataOperation = Extract<Operation, { op: "data" }>;
export type CellChange = NonNullable<DataOperation["set"]>[number];
type Line = CellChange["row"];

/** A line is a row or a column. */
export type Axis = "row" | "column";

export interface GridCell extends CellStyle {
  value: string | number;
  rowSpan?: number;
  columnSpan?: number;
}

export interface Grid {
  cells: GridCell[][];
  ids: Record<Axis, string[]>;
}

export const EMPTY_CELL: GridCell = { value: "" };

export const hasCells = (row: Row | undefined): boolean => row?.kind === "table" || row?.kind === "chart";

const inFull = (cell: Cell): GridCell => (typeof cell === "object" ? cell : { value: cell });
const numbered = (lines: readonly unknown[]) => lines.map((_, index) => String(index));

/** The room numbers the lines of a new layer from 0. */
export function gridOf({ data = [[""]], dataIds }: Pick<Row, "data" | "dataIds">): Grid {
  return {
    cells: data.map((cells) => cells.map(inFull)),
    ids: { row: dataIds?.rows ?? numbered(data), column: dataIds?.columns ?? numbered(data[0] ?? []) },
  };
}

const idOf = (line: Line | undefined) => (typeof line === "object" ? line.id : "");

function guessedIds(ids: readonly string[], operation: DataOperation, axis: Axis): string[] {
  const [insertions = [], moves = [], removals = []] =
    axis === "row"
      ? [operation.insertRows, operation.moveRows, operation.removeRows]
      : [operation.insertColumns, operation.moveColumns, operation.removeColumns];
  const placed = (list: readonly string[], id: string, before: Line | undefined) => {
    const others = list.filter((each) => each !== id);
    return others.toSpliced(before ? others.indexOf(idOf(before)) : others.length, 0, id);
  };
  const holds = (line: Line | undefined) => line === undefined || lines.includes(idOf(line));
  let lines = ids;
  for (const { id, at } of insertions ?? []) if (id && !lines.includes(id) && holds(at)) lines = placed(lines, id, at);
  for (const { from, to } of moves ?? []) if (holds(from) && holds(to)) lines = placed(lines, idOf(from), to);
  const removed = new Set(removals?.map(idOf));
  return lines.filter((id) => !removed.has(id));
}

/** It follows only lines that are given by id, as a tab gives them. Making it twice changes nothing more. */
export function guessedCells(row: Row, operation: DataOperation): Fields {
  const old = gridOf(row);
  const rows = guessedIds(old.ids.row, operation, "row");
  const columns = guessedIds(old.ids.column, operation, "column");
  if (rows.length === 0 || columns.length === 0) return {};
  const data = rows.map((rowId) => {
    const cells = old.cells[old.ids.row.indexOf(rowId)];
    return columns.map((columnId) => cells?.[old.ids.column.indexOf(columnId)] ?? EMPTY_CELL);
  });
  for (const { row: rowLine, column: columnLine, paste: _, ...parts } of operation.set ?? []) {
    const [cells, index] = [data[rows.indexOf(idOf(rowLine))], columns.indexOf(idOf(columnLine))];
    if (cells?.[index]) cells[index] = { ...cells[index], ...parts };
  }
  return { data, dataIds: { rows, columns } };
}
