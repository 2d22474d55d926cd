/** Adds the slides and masters of another file to this document. */

import type { Point } from "../geometry";
import {
  boxOf,
  copyOf,
  type EditorState,
  isGroup,
  isMaster,
  LayerTree,
  movedBy,
  newLayerId,
  type Operation,
  type Row,
  referencesOf,
  storedPageOf,
} from "../room";
import { addingMasters } from "./clipboard-masters";
import { ownersFor } from "./parents";
import { mastersOf } from "./placeholders";
import { roomForCopies } from "./slides";
import { nextOrder } from "./structure";

const PLACEHOLDER_GREY = "#e4e4e8";
/** They say where a row is in its document, and nothing of how it looks. */
const PLACE_IN_DOCUMENT = ["id", "order", "pageId", "inherited", "dataIds"];

const treeOf = (rows: readonly Row[]): LayerTree =>
  LayerTree.EMPTY.with({ layers: rows.map((row, index) => ({ row, orderKey: String(index).padStart(6, "0") })) });

/** An artboard, followed by its layers. Each container comes before what it holds. */
const rowsOn = (layers: LayerTree, { id }: Row): Row[] => layers.rows(layers.withDescendants([id]));

const checksumOf = ({ image }: Row) => (typeof image === "object" ? image.checksum : undefined);

/** The same for two artboards that differ only in their ids and in where they lie. */
function lookOf(layers: LayerTree, artboard: Row): string {
  const { x, y } = boxOf(artboard);
  const lines = rowsOn(layers, artboard).map((row) => {
    const ignored = [...PLACE_IN_DOCUMENT, ...referencesOf(row).map(([field]) => field)];
    // A group's own box means nothing, and an edit gives it one.
    const place = isGroup(row) ? { x: 0, y: 0, w: 0, h: 0 } : { x: movedBy(row.x, -x), y: movedBy(row.y, -y) };
    const fields = Object.entries({ ...row, ...place, image: checksumOf(row) });
    return JSON.stringify(fields.filter(([field, value]) => value !== undefined && !ignored.includes(field)).sort());
  });
  return lines.sort().join();
}

const lookWithMasters = (layers: LayerTree, master: Row): string =>
  [master, ...mastersOf(layers, master)].map((each) => lookOf(layers, each)).join("\n");

/** The id here of each of the file's masters: that of one that looks the same, else its own if that is free. */
function masterIds(here: LayerTree, file: LayerTree): [string, string][] {
  const mastersIn = (layers: LayerTree) => layers.allArtboards().filter(isMaster);
  const byLook = new Map(mastersIn(here).map((master) => [lookWithMasters(here, master), master.id]));
  return mastersIn(file).map((master) => [
    master.id,
    byLook.get(lookWithMasters(file, master)) ?? (here.has(master.id) ? newLayerId("master") : master.id),
  ]);
}

/** Links to slides, and the fields that draw a slide's number, follow those slides to their new ids. */
function withLinksRenamed(row: Row, newIds: Readonly<Record<string, string>>): Row {
  const renamed = (_: string, start: string, id: string) => start + (Object.hasOwn(newIds, id) ? newIds[id] : id);
  return {
    ...row,
    ...(row.link && { link: row.link.replace(/^(#)(.+)/, renamed) }),
    ...(row.text && { text: row.text.replace(/(link="#|\{=slide:)([^"}]+)/g, renamed) }),
  };
}

/** An edit takes no picture that is missing, so a grey box marks its place. */
const withoutMissingPicture = (row: Row): Row =>
  row.image && !checksumOf(row) ? { ...row, image: undefined, bg: row.bg ?? PLACEHOLDER_GREY } : row;

/** The operations that put a file's slides after one of this document, and the id that each of its artboards has here. */
export function addingImportedSlides(current: EditorState, rows: readonly Row[], afterId?: string) {
  const state = { ...current, pageId: storedPageOf(current.pageId) };
  const file = treeOf(rows.map(withoutMissingPicture));
  const slides = file.allArtboards().filter((row) => !isMaster(row));
  const newIds = Object.fromEntries([
    ...masterIds(state.layers, file),
    ...slides.flatMap((slide) => rowsOn(file, slide)).map((row) => [row.id, newLayerId(row.kind)] as const),
  ]);
  const renamed = (row: Row, offset?: Point) => withLinksRenamed(copyOf({ x: 0, y: 0, ...row }, newIds, offset), newIds);

  const masters = file.allArtboards().filter(isMaster);
  const beneathFirst = new Set(masters.flatMap((master) => [...mastersOf(file, master).reverse(), master]));
  const masterRows = [...beneathFirst].map((master) => rowsOn(file, master).map((row) => renamed(row)));
  const { offsets, operations } = roomForCopies(state, slides, newIds, afterId);
  const additions = slides.flatMap((slide) =>
    rowsOn(file, slide).map((row): Operation => {
      const { pageId, ...copy } = renamed(row, offsets.get(newIds[slide.id] ?? ""));
      const order = row === slide && { order: nextOrder(state.layers) };
      return { op: "add", layer: { ...copy, ...ownersFor(state, null), ...order } };
    }),
  );
  return {
    layerOperations: [...addingMasters(state, { masters: masterRows }), ...additions, ...operations],
    slideIds: slides.flatMap(({ id }) => newIds[id] ?? []),
    newIds,
  };
}
