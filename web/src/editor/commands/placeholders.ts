/** A master's placeholders, and the layers that fill them on a slide. */

import type { FieldName } from "../../generated/fields";
import { centreOf, holdsPoint, minus, plus } from "../geometry";
import { boxOf, hasLayout, isArtboard, isGroup, isMaster, type LayerTree, newLayerId, type Patch, type Row } from "../room";
import { STYLE_FIELDS } from "../text/linked-style";

/** A layer's place and look, which a reset leaves to its placeholder. What it holds, and how it lays that out, stays. */
const RESET_FIELDS: readonly FieldName[] = [
  ...(["x", "y", "w", "h", "rot", "flipH", "flipV", "layoutW", "layoutH"] as const),
  ...(["layoutMinW", "layoutMaxW", "layoutMinH", "layoutMaxH"] as const),
  ...(["bg", "grad", "stroke", "strokeW", "shape", "radius", "opacity", "shadow", "fit", "textStyle"] as const),
  ...STYLE_FIELDS,
];

/** An artboard's master, then that one's, and so on. */
export function mastersOf(layers: LayerTree, artboard: Row | undefined): Row[] {
  const found: Row[] = [];
  for (let next = layers.get(artboard?.master ?? ""); next && isMaster(next); next = layers.get(next.master ?? "")) {
    if (found.includes(next)) return [];
    found.push(next);
  }
  return found;
}

/** The layers on an artboard that have a role, in paint order. */
export const layersWithRoles = (layers: LayerTree, artboardId: string): Row[] =>
  layers.rows(layers.descendants(artboardId)).filter((row) => row.role && !isGroup(row));

/** The placeholders that an artboard's masters offer it, by role. The nearest master's wins. */
export function placeholdersFor(layers: LayerTree, artboard: Row | undefined): Map<string, Row> {
  const found = new Map<string, Row>();
  for (const row of mastersOf(layers, artboard).flatMap(({ id }) => layersWithRoles(layers, id))) {
    if (row.role && !found.has(row.role)) found.set(row.role, row);
  }
  return found;
}

/** The placeholder that a layer fills. */
export const placeholderOf = (layers: LayerTree, row: Row | undefined): Row | undefined =>
  row?.role && !isArtboard(row) ? placeholdersFor(layers, layers.artboardOf(row.id)).get(row.role) : undefined;

/** What a layer on a slide asks for, while it fills a placeholder and has nothing in it. */
export function awaitedBy(layers: LayerTree, row: Row | undefined): "words" | "picture" | undefined {
  if (!row || row.text || row.image || row.icon || row.qr || layers.children(row.id).length > 0) return undefined;
  if (!["text", "image", "box"].includes(row.kind ?? "box") || !placeholderOf(layers, row)) return undefined;
  return row.kind === "image" || row.role?.startsWith("visual") ? "picture" : "words";
}

/** The first of `role`, `role2` and so on that is not taken. */
export function freeRole(role: string, taken: readonly (string | undefined)[]): string {
  let free = role;
  for (let count = 2; taken.includes(free); count++) free = `${role}${count}`;
  return free;
}

/** Whether a nearer master has put cards or the like in a placeholder's place. */
function isBuiltOver(layers: LayerTree, slide: Row, id: string): boolean {
  const [masters, own] = [mastersOf(layers, slide), layers.artboardOf(id)];
  const bounds = layers.bounds(id);
  if (!own || !bounds) return false;
  const middle = minus(centreOf(bounds), boxOf(own));
  const covers = (master: Row, row: Row) => hasLayout(row) && !row.role && holdsPoint(boxOf(row), plus(boxOf(master), middle));
  return masters
    .slice(0, masters.indexOf(own))
    .some((master) => layers.rows(layers.children(master.id)).some((row) => covers(master, row)));
}

/** An empty layer for each placeholder that the slide has none for. Its box is only there to show it until the room answers. */
export function emptyPlaceholders(layers: LayerTree, slide: Row): Row[] {
  const filled = new Set(layersWithRoles(layers, slide.id).map(({ role }) => role));
  const missing = [...placeholdersFor(layers, slide).values()].filter(
    ({ id, role }) => !filled.has(role) && !layers.isHidden(id) && !isBuiltOver(layers, slide, id),
  );
  return missing.map((placeholder) => {
    const { kind, role } = placeholder;
    const { w, h, ...corner } = boxOf(placeholder);
    const box = { ...plus(boxOf(slide), minus(corner, boxOf(layers.artboardOf(placeholder.id) ?? slide))), w, h };
    const page = slide.pageId && { pageId: slide.pageId };
    return { id: newLayerId(kind), kind, frame: slide.id, role, ...box, ...page, inherited: { placeholder: box } };
  });
}

/** What a new master starts with. */
export function firstPlaceholders(master: Row): Row[] {
  const { x, y, w, h } = boxOf(master);
  const margin = Math.round(w / 16);
  const text = (role: string, words: string, top: number, height: number): Row => ({
    ...{ id: newLayerId("text"), kind: "text", frame: master.id, pageId: master.pageId, role, textStyle: role, text: words },
    ...{ x: x + margin, y: Math.round(y + h * top), w: w - 2 * margin, layoutH: "hug" },
    ...{ h: Math.round(h * height), layoutMinH: Math.round(h * height) },
  });
  return [text("title", "Title", 0.09, 0.13), text("body", "Text", 0.26, 0.6)];
}

/** The fields in which a layer departs from its placeholder. In a flow, its place is not its own. */
function ownFields(layers: LayerTree, row: Row): FieldName[] {
  const inherited = { ...row.inherited?.style, ...row.inherited?.placeholder };
  const derived: (FieldName | false)[] = [
    ...(layers.isInFlow(row.id) ? (["x", "y"] as const) : []),
    row.layoutW === "hug" && "w",
    row.layoutH === "hug" && "h",
  ];
  return RESET_FIELDS.filter((field) => row[field] !== undefined && !(field in inherited) && !derived.includes(field));
}

/** Makes a layer take its place and look from its placeholder again. */
export function resetting(layers: LayerTree, row: Row): Patch[] {
  const unset = ownFields(layers, row);
  return unset.length > 0 ? [{ id: row.id, unset: [...new Set<FieldName>([...unset, "w", "h"])] }] : [];
}
