/** A text's link to a style, and where it departs from it. */

import { writtenColor } from "../brief";
import type { Fields, Row } from "../room";

export const STYLE_FIELDS = [
  "font",
  "weight",
  "fontSize",
  "lineHeight",
  "tracking",
  "italic",
  "fg",
  "align",
  "valign",
  "pad",
] as const;

export type StyleField = (typeof STYLE_FIELDS)[number];

/** Whether the row has this value from its style or its placeholder. An edit that is yet to be answered changes only the value. */
export function inherits(row: Row, field: keyof Fields): boolean {
  const listed = row.inherited?.placeholder?.[field] ?? row.inherited?.style?.[field];
  return listed !== undefined && listed === row[field];
}

/** The fields of a style that a text sets itself. */
export const ownStyleFields = (row: Row): StyleField[] =>
  STYLE_FIELDS.filter((field) => row[field] !== undefined && !inherits(row, field));

/** These fields as a style is given them. A colour stays linked to its token. */
export const styleValues = (row: Row, fields: readonly StyleField[]): Fields =>
  Object.fromEntries(fields.map((field) => [field, field === "fg" ? writtenColor(row, "fg") : row[field]]));

/** An id for a style of this name that no other has. */
export function styleIdFor(name: string, taken: readonly string[]): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  const stem = [...(words?.join("-") ?? "style")].slice(0, 60).join("");
  let id = stem;
  for (let count = 2; taken.includes(id); count++) id = `${stem}-${count}`;
  return id;
}
