import { grow, overlaps, type Rect } from "../geometry";
import { inPaintOrder, isArtboard, isConnector, isGroup, type LayerTree, type Row } from "../session";

/** Shadows, blurs and overflowing text reach past a layer's box. */
const SPILL = 200;
/** With more layers than this in view, each is a speck; the smallest are left out until the view comes closer. */
export const MOST_DRAWN = 3000;

/** An artboard and what is drawn on it, or with no artboard, the loose layers. Ids are in paint order. */
export interface SheetPlan {
  artboardId?: string;
  layerIds: string[];
}

/** The layers worth drawing in a region. Those in `pinned` are drawn wherever they are, since a gesture is moving them. */
export function planSheets(
  layers: LayerTree,
  roots: readonly Row[],
  region: Rect,
  pinned: { has(id: string): boolean },
): SheetPlan[] {
  const reach = grow(region, SPILL);
  const isNear = (id: string) => pinned.has(id) || overlaps(layers.bounds(id) ?? reach, reach);
  const drawn = (ids: readonly string[]): string[] =>
    inPaintOrder(layers.rows(ids)).flatMap((row) => {
      if (row.hidden) return [];
      if (isGroup(row)) return drawn(layers.children(row.id));
      return isConnector(row) || isNear(row.id) ? row.id : [];
    });

  const sheets: SheetPlan[] = roots
    .filter((row) => isArtboard(row) && !row.hidden && (row.clipChildren === false || isNear(row.id)))
    .map(({ id }) => ({ artboardId: id, layerIds: drawn(layers.children(id)) }));
  sheets.push({ layerIds: drawn(roots.filter((row) => !isArtboard(row)).map((row) => row.id)) });

  const all = sheets.flatMap((sheet) => sheet.layerIds);
  if (all.length <= MOST_DRAWN) return sheets;
  const sized = layers.rows(all).map(({ id, w = 1, h = 1 }) => ({ id, size: pinned.has(id) ? Number.MAX_VALUE : w * h }));
  const kept = new Set(
    sized
      .sort((a, b) => b.size - a.size)
      .slice(0, MOST_DRAWN)
      .map(({ id }) => id),
  );
  return sheets.map((sheet) => ({ ...sheet, layerIds: sheet.layerIds.filter((id) => kept.has(id)) }));
}
