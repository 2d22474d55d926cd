/** The masters and styles that go with copied slides, for a document that lacks them. */

import { textStyles } from "../brief";
import { minus } from "../geometry";
import {
  boxOf,
  copyOf,
  type EditorState,
  type Fields,
  isArtboard,
  mastersPageOf,
  newLayerId,
  type Operation,
  type Row,
} from "../room";
import { STYLE_FIELDS } from "../text/linked-style";
import { SLIDE } from "./create";
import { ownersFor } from "./parents";
import { mastersOf } from "./placeholders";
import { roomFor } from "./slides";

export interface CopiedMasters {
  /** Each master, followed by its layers. One that lies on another comes after it. */
  masters?: Row[][];
  /** The document's own styles that are in use, sized for a slide. */
  styles?: Record<string, Fields>;
}

const ownStyleIds = ({ inputs }: EditorState) => Object.keys(inputs.textStyles ?? {});

export function copiedMasters(state: EditorState, rows: readonly Row[]): CopiedMasters {
  const { layers } = state;
  const slides = rows.filter(isArtboard);
  if (slides.length === 0) return {};
  const needed = new Set(slides.flatMap((slide) => mastersOf(layers, slide).reverse()));
  const masters = [...needed]
    .filter(({ id }) => !slides.some((slide) => slide.id === id))
    .map(({ id }) => layers.rows(layers.withDescendants([id])));
  const used = new Set([...rows, ...masters.flat()].map((row) => row.textStyle));
  const styles = Object.entries(textStyles(state, SLIDE.w))
    .filter(([id]) => used.has(id) && ownStyleIds(state).includes(id))
    .map(([id, style]) => [
      id,
      Object.fromEntries(Object.entries(style).filter(([key]) => STYLE_FIELDS.some((it) => it === key))),
    ]);
  return { masters, styles: Object.fromEntries(styles) };
}

/** Adds the masters that are not there. They keep their ids, so that the next paste finds them. */
export function addingMasters(state: EditorState, { masters = [] }: CopiedMasters): Operation[] {
  const missing = masters.flatMap(([master, ...rows]) => (master && !state.layers.has(master.id) ? { master, rows } : []));
  const there = { ...state, pageId: mastersPageOf(state.pageId), selection: [] };
  const arriving = missing.map(({ master }) => ({ ...boxOf(master), id: master.id }));
  const { placeOf, operations } = roomFor(there, arriving, state.layers.artboards(there.pageId).at(-1)?.id);
  const additions = missing.flatMap(({ master, rows }) => {
    const newIds = Object.fromEntries(rows.map((row) => [row.id, newLayerId(row.kind)]));
    return [master, ...rows].map((row): Operation => {
      const { pageId, ...copy } = copyOf(row, newIds, minus(placeOf(master.id), boxOf(master)));
      return { op: "add", layer: { ...copy, ...ownersFor(state, null) } };
    });
  });
  return [...additions, ...operations];
}

/** Adds the styles that would change nothing that is there. `slide` is a pasted one, on which they are sized. */
export function addingStyles(state: EditorState, { styles = {} }: CopiedMasters, slide: Row): Operation[] {
  const isTaken = (id: string) =>
    ownStyleIds(state).includes(id) || state.layers.idsWhere((row) => row.textStyle === id).length > 0;
  return Object.entries(styles).flatMap(([id, style]): Operation[] => {
    const size = style.fontSize && { fontSize: (style.fontSize * boxOf(slide).w) / SLIDE.w };
    return isTaken(id) ? [] : [{ op: "style", id, set: { ...style, ...size }, artboardId: slide.id }];
  });
}
