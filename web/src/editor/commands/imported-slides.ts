/** Adds the slides and masters of another file to this document. */

import {
  copyOf,
  type EditorState,
  isArtboard,
  isGroup,
  isMaster,
  type LayerTree,
  movedBy,
  newLayerId,
  type Operation,
  parentIdOf,
  type Row,
  referencesOf,
  storedPageOf,
} from "../room";
import { addingMasters } from "./clipboard-masters";
import { ownersFor } from "./parents";
import { roomForCopies } from "./slides";
import { nextOrder } from "./structure";

const PLACEHOLDER_GREY = "#e4e4e8";
/** They say where a row is in its document, and nothing of how it looks. */
const PLACE_IN_DOCUMENT = ["id", "order", "pageId", "inherited", "dataIds"];

/** An artboard, followed by its layers. Each container comes before what it holds. */
type Tree = [Row, ...Row[]];

function treesOf(rows: readonly Row[]): Tree[] {
  const byId = new Map(rows.map((row) => [row.id, row]));
  const children = new Map<string | null, Row[]>();
  for (const row of rows) {
    const parentId = parentIdOf(row, (id) => byId.get(id));
    if (!children.get(parentId)?.push(row)) children.set(parentId, [row]);
  }
  const tree = (row: Row): Tree => [row, ...(children.get(row.id) ?? []).flatMap(tree)];
  return rows
    .filter(isArtboard)
    .sort((a, b) => (a.order ?? 0) - (b.order ?? 0))
    .map(tree);
}

const checksumOf = ({ image }: Row) => (typeof image === "object" ? image.checksum : undefined);

/** The same for two masters that differ only in their ids and in where they lie. `beneath` is the id of the master that it lies on. */
function signatureOf(rows: readonly Row[], beneath: string | undefined): string {
  const [{ x = 0, y = 0 } = {}] = rows;
  const lines = rows.map((row) => {
    const ignored = [...PLACE_IN_DOCUMENT, ...referencesOf(row).map(([field]) => field)];
    const place = isGroup(row) ? { x: 0, y: 0 } : { x: movedBy(row.x, -x), y: movedBy(row.y, -y) };
    const fields = Object.entries({ ...row, ...place, image: checksumOf(row) });
    return JSON.stringify(fields.filter(([field, value]) => value !== undefined && !ignored.includes(field)).sort());
  });
  return [beneath, ...lines.sort()].join("\n");
}

/** Each master's id in this document: that of its twin if there is one, else its own if that is free. Those that lie on another come after it. */
function masterIds(layers: LayerTree, masters: readonly Tree[]): Map<string, string> {
  const present = layers.rows(layers.idsWhere(isMaster));
  const twins = new Map(present.map(({ id, master }) => [signatureOf(layers.rows(layers.withDescendants([id])), master), id]));
  const [ids, visited] = [new Map<string, string>(), new Set<string>()];
  const idOf = (id: string | undefined): string | undefined => {
    const tree = masters.find(([master]) => master.id === id);
    if (id === undefined || !tree || visited.has(id)) return ids.get(id ?? "");
    visited.add(id);
    ids.set(id, twins.get(signatureOf(tree, idOf(tree[0].master))) ?? (layers.has(id) ? newLayerId("master") : id));
    return ids.get(id);
  };
  for (const [master] of masters) idOf(master.id);
  return ids;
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
  const trees = treesOf(rows.map(withoutMissingPicture));
  const [masters, slides] = [trees.filter(([top]) => isMaster(top)), trees.filter(([top]) => !isMaster(top))];
  const ofMasters = masterIds(state.layers, masters);
  const newIds = Object.fromEntries([...ofMasters, ...slides.flat().map((row) => [row.id, newLayerId(row.kind)] as const)]);

  const renamedMasters = [...ofMasters.keys()].map((id) =>
    (masters.find(([master]) => master.id === id) ?? []).map((row) => withLinksRenamed(copyOf(row, newIds), newIds)),
  );
  const originals = slides.map(([slide]) => slide);
  const { offsets, operations } = roomForCopies(state, originals, newIds, afterId);
  const additions = slides.flatMap((tree) =>
    tree.map((row): Operation => {
      const { pageId, ...copy } = copyOf({ x: 0, y: 0, ...row }, newIds, offsets.get(newIds[tree[0].id] ?? ""));
      const order = isArtboard(row) && { order: nextOrder(state.layers) };
      return { op: "add", layer: { ...withLinksRenamed(copy, newIds), ...ownersFor(state, null), ...order } };
    }),
  );
  return {
    layerOperations: [...addingMasters(state, { masters: renamedMasters }), ...additions, ...operations],
    slideIds: originals.flatMap(({ id }) => newIds[id] ?? []),
    newIds,
  };
}
