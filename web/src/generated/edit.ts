// Generated from crates/document/src/edit/operation.rs. Do not edit.
import type { Cell, CellStyle, FieldName, Row } from "./fields";

/** Fields to write, where null removes one, and authoring keys. */
export type RowChanges = { [Name in Exclude<FieldName, "w" | "h" | "data">]?: Row[Name] | null } & {
  /** A string is CSV. */
  data?: Row["data"] | string | null;
  w?: number | "hug" | "fill" | null;
  h?: number | "hug" | "fill" | null;
  [key: `$${string}`]: unknown;
};
/** A row or a column: its index, the words of its first cell, or its id in `dataIds`. */
export type Line = number | string | { id: string };
export type CellChange = { row: Line; column: Line; value?: string | number; paste?: string; rowSpan?: number; columnSpan?: number } & CellStyle;
export type Operation =
  | { op: "add"; layer: RowChanges & { id: string }; beforeId?: string | null; afterId?: string | null }
  | { op: "duplicate"; id: string; newId?: string | null; childIds?: Record<string, string>; offset?: { x?: number; y?: number }; makeRoom?: boolean; beforeId?: string | null; afterId?: string | null }
  | { op: "remove"; id: string; cascade?: boolean }
  | { op: "reparent"; id: string; artboardId?: string | null; parentId?: string | null; pageId?: string; beforeId?: string | null; afterId?: string | null }
  | { op: "reorder"; id: string; beforeId?: string | null; afterId?: string | null }
  | { op: "move"; id: string; dx?: number; dy?: number }
  | { op: "data"; id: string; insertRows?: Array<{ at?: Line; cells?: Array<Cell>; id?: string }>; insertColumns?: Array<{ at?: Line; cells?: Array<Cell>; id?: string }>; moveRows?: Array<{ from: Line; to?: Line }>; moveColumns?: Array<{ from: Line; to?: Line }>; removeRows?: Array<Line>; removeColumns?: Array<Line>; set?: Array<CellChange> }
  | { op: "page"; id: string; name?: string; remove?: boolean; beforeId?: string | null; afterId?: string | null }
  | { op: "style"; id: string; set: Record<string, unknown>; artboardId?: string | null }
  | { op: "arrange"; pageId?: string; columns?: number }
  | { op: "masters";  };
export type Patch = { id: string; set?: RowChanges; unset?: Array<FieldName> };
export type Edit = { layerOperations?: Array<Operation>; layerPatches?: Array<Patch>; inputValues?: Record<string, unknown> };
