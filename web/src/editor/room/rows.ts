/** What can be told of a row, or done to one, without the rest of the document. */

import { LAYER_REFERENCES } from "../../generated/fields";
import { type Box, lineEnds, ORIGIN, type Point } from "../geometry";
import type { Fields, Row, RowChanges } from "./types";

export const isArtboard = (row: Row | undefined): boolean => row?.kind === "frame";
export const isMaster = (row: Row | undefined): boolean => isArtboard(row) && row?.role === "master";
export const isGroup = (row: Row | undefined): boolean => row?.kind === "group";
/** The only kind that paints and also holds layers, which are its items. */
export const isBox = (row: Row | undefined): boolean => row !== undefined && (row.kind ?? "box") === "box";
export const canOwn = (row: Row | undefined): boolean => isBox(row) || isArtboard(row);
export const hasLayout = (row: Row | undefined): boolean => canOwn(row) && (row?.layout === "flex" || row?.layout === "grid");
export const isPainted = (row: Row): boolean => Boolean(row.bg || row.grad || row.image || (row.stroke && row.strokeW));
/** A line that runs between other layers, wherever they are. */
export const isConnector = (row: Row | undefined): boolean => row?.kind === "path" && Boolean(row.bindStart || row.bindEnd);

/** A path with two ends to drag: a straight line, a connector, or one that was a connector. */
export const isLine = (row: Row): boolean =>
  row.kind === "path" && (isConnector(row) || row.keepsOrder === true || lineEnds(row) !== undefined);

/** Whether a row's parent decides where it lies. */
export const flowsIn = (parent: Row | undefined, row: Row | undefined): boolean =>
  hasLayout(parent) && row?.layoutOwner === parent?.id && !row?.layoutAbsolute && !isConnector(row);

/** The id of the group, the box or the artboard that holds a row. A name that leads to none of them means nothing. */
export function parentIdOf(row: Row | undefined, rowOf: (id: string) => Row | undefined): string | null {
  if (!row || isArtboard(row)) return null;
  if (row.group && isGroup(rowOf(row.group))) return row.group;
  if (row.layoutOwner && canOwn(rowOf(row.layoutOwner)) && !ownsItself(row, rowOf)) return row.layoutOwner;
  return row.frame && isArtboard(rowOf(row.frame)) ? row.frame : null;
}

function ownsItself(row: Row, rowOf: (id: string) => Row | undefined): boolean {
  const passed: string[] = [];
  for (let next: Row | undefined = row; next && !passed.includes(next.id); next = rowOf(next.group || next.layoutOwner || "")) {
    if (next.layoutOwner === row.id) return true;
    passed.push(next.id);
  }
  return false;
}

const runsBelow = (row: Row) => isConnector(row) && !row.keepsOrder;

/** Siblings as they are painted: a connector runs below the rest, unless it keeps its order. */
export const inPaintOrder = (rows: readonly Row[]): Row[] => [
  ...rows.filter(runsBelow),
  ...rows.filter((row) => !runsBelow(row)),
];

/** Where a row is drawn, with the values that absent fields draw as. */
export function boxOf(row: Row): Box {
  return { x: row.x ?? 0, y: row.y ?? 0, w: row.w ?? 1, h: row.h ?? 1, rot: isArtboard(row) ? 0 : (row.rot ?? 0) };
}

/**
 * The values that changes give as they stand. Picture sources, cells as CSV and sizes such as "hug" need the room, and are left out.
 * An authoring key such as `$style` stays, so that a copy of a layer that is still waiting gets it too.
 */
export function plainFields(changes: RowChanges): Fields {
  const isPlain = ([name, value]: [string, unknown]) =>
    !(typeof value === "string" && ["image", "data", "w", "h"].includes(name));
  const plain = Object.entries(changes).filter(isPlain);
  return Object.fromEntries(plain.map(([name, value]) => [name, value ?? undefined]));
}

/** A coordinate after a move, without the tail of digits that adding fractions leaves. */
export const movedBy = (at: number | undefined, distance: number): number => Math.round(((at ?? 0) + distance) * 1e6) / 1e6 + 0;

export function shifted(row: Row, { x, y }: Point): Row {
  return { ...row, ...(x !== 0 && { x: movedBy(row.x, x) }), ...(y !== 0 && { y: movedBy(row.y, y) }) };
}

/** A row under its new id, shifted, with its references to other copied rows following them. */
export function copyOf(row: Row, newIds: Readonly<Record<string, string>>, offset = ORIGIN): Row {
  const renamed = (id: string) => (Object.hasOwn(newIds, id) ? (newIds[id] ?? id) : id);
  const references = referencesOf(row).map(([field, target]) => [field, renamed(target)]);
  return withInheritedPlace({ ...shifted(row, offset), ...Object.fromEntries(references), id: renamed(row.id) });
}

/** A place that the row has from its placeholder stays listed as such, wherever its slide has gone. */
function withInheritedPlace(row: Row): Row {
  const listed = row.inherited?.placeholder;
  if (!listed) return row;
  const place = { ...("x" in listed && { x: row.x }), ...("y" in listed && { y: row.y }) };
  return { ...row, inherited: { ...row.inherited, placeholder: { ...listed, ...place } } };
}

/** The fields in which a row names another layer, each with that layer's id. */
export function referencesOf(row: Readonly<Record<string, unknown>>): [field: string, id: string][] {
  return LAYER_REFERENCES.flatMap((field): [string, string][] => {
    const id = row[field];
    return typeof id === "string" && id ? [[field, id]] : [];
  });
}
