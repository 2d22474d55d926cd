import { grow, overlaps, type Rect } from "../geometry";
import { type EditorState, inPaintOrder, isArtboard, isConnector, isGroup, type LayerTree, type Row } from "../room";

/** How far shadows, blurs and overflowing text may reach past a layer's box. */
const SPILL = 200;
/** With more layers than this in view, artboards that are small on screen become miniatures. */
export const MAX_LAYERS_WITHOUT_MINIATURES = 400;
/** The longer side of the largest miniature, in pixels. */
const MAX_MINIATURE_SIZE = 720;
const MAX_ARTBOARDS_IN_USE = 4;
/** With more elements than this in view, the smallest are left out until the view comes closer. */
export const MAX_DRAWN_LAYERS = 3000;

/** An artboard and what is drawn on it, or with no artboard, the loose layers. Ids are in paint order. */
export interface SheetPlan {
  artboardId?: string;
  layerIds: readonly string[];
  /** One bitmap, in place of an element for each layer. */
  isMiniature?: boolean;
}

interface PlanOptions {
  region: Rect;
  zoom: number;
  /** These are drawn wherever they are, since a gesture is moving them. */
  pinned: { has(id: string): boolean };
  /** Whether an artboard must keep an element for each layer. */
  isLive(artboardId: string): boolean;
}

/**
 * The first few artboards on which the person is working. Moving an element is cheaper than drawing a miniature again.
 * A drag keeps those that were in use `before`, since it may well cross back.
 */
export function artboardsInUse({ layers, selection, draftRows, typing }: EditorState, before: readonly string[]): string[] {
  const ids = new Set<string | undefined>([typing?.fresh?.frame]);
  for (const id of selection.slice(0, MAX_ARTBOARDS_IN_USE)) ids.add(layers.artboardOf(id)?.id);
  for (const row of draftRows.values()) ids.add(isArtboard(row) ? row.id : row.frame);
  for (const id of draftRows.size > 0 ? before : []) ids.add(id);
  return [...ids].flatMap((id) => id || []).slice(0, MAX_ARTBOARDS_IN_USE);
}

/** The layers worth drawing in a region. */
export function planSheets(layers: LayerTree, roots: readonly Row[], { region, zoom, pinned, isLive }: PlanOptions): SheetPlan[] {
  const reach = grow(region, SPILL);
  const isNear = (id: string) => pinned.has(id) || overlaps(layers.bounds(id) ?? reach, reach);
  const isWorthDrawing = (id: string) => isNear(id) || isConnector(layers.get(id));

  const artboards = roots
    .filter((row) => isArtboard(row) && !row.hidden && (row.clipChildren === false || isNear(row.id)))
    .map((row) => ({ row, layerIds: leavesOn(layers, row.id) }));
  const isCrowded = artboards.reduce((sum, { layerIds }) => sum + layerIds.length, 0) > MAX_LAYERS_WITHOUT_MINIATURES;
  const sheets = artboards.map(({ row, layerIds }): SheetPlan => {
    const isMiniature = isCrowded && fitsMiniature(row, zoom) && !isLive(row.id);
    return isMiniature
      ? { artboardId: row.id, layerIds, isMiniature }
      : { artboardId: row.id, layerIds: layerIds.filter(isWorthDrawing) };
  });
  sheets.push({
    layerIds: leaves(
      layers,
      roots.filter((row) => !isArtboard(row)),
    ).filter(isWorthDrawing),
  });
  return withoutSmallest(sheets, layers, pinned);
}

/** The ids of the visible layers among `rows` and inside them, in paint order. */
function leaves(layers: LayerTree, rows: readonly Row[], found: string[] = []): string[] {
  for (const row of inPaintOrder(rows)) {
    if (row.hidden) continue;
    if (!isGroup(row)) found.push(row.id);
    leaves(layers, layers.rows(layers.children(row.id)), found);
  }
  return found;
}

const leavesByVersion = new WeakMap<object, readonly string[]>();

/** The visible layers of an artboard. The list keeps its identity until one of them changes. */
export function leavesOn(layers: LayerTree, artboardId: string): readonly string[] {
  const version = layers.versionOf(artboardId);
  const ids = leavesByVersion.get(version) ?? leaves(layers, layers.rows(layers.children(artboardId)));
  leavesByVersion.set(version, ids);
  return ids;
}

/** Whether an artboard is small on screen and draws nothing past its edges. */
function fitsMiniature({ w = 1, h = 1, clipChildren, shadow }: Row, zoom: number): boolean {
  return Math.max(w, h) * zoom <= MAX_MINIATURE_SIZE && clipChildren !== false && shadow !== "box";
}

function withoutSmallest(sheets: SheetPlan[], layers: LayerTree, pinned: PlanOptions["pinned"]): SheetPlan[] {
  const all = sheets.flatMap((sheet) => (sheet.isMiniature ? [] : sheet.layerIds));
  if (all.length <= MAX_DRAWN_LAYERS) return sheets;
  const sized = layers.rows(all).map(({ id, w = 1, h = 1 }) => ({ id, size: pinned.has(id) ? Number.MAX_VALUE : w * h }));
  const kept = new Set(
    sized
      .sort((a, b) => b.size - a.size)
      .slice(0, MAX_DRAWN_LAYERS)
      .map(({ id }) => id),
  );
  return sheets.map((sheet) => (sheet.isMiniature ? sheet : { ...sheet, layerIds: sheet.layerIds.filter((id) => kept.has(id)) }));
}
