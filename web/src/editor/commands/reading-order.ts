import { boxOf, isArtboard, type LayerTree, type Row } from "../room";

/** Page by page and slide by slide, each from its top left. An artboard follows its layers, as its notes do; loose layers come last, and masters after all pages. */
export function inReadingOrder(layers: LayerTree, ids: readonly string[]): Row[] {
  const pages = new Map(layers.pages.list.map(({ id }, index) => [id, index]));
  const slides = new Map(layers.allArtboards().map(({ id }, index) => [id, index]));
  const places = layers.rows(ids).map((row) => ({
    row,
    page: pages.get(layers.pageOf(row.id)) ?? pages.size,
    slide: slides.get(layers.artboardOf(row.id)?.id ?? "") ?? slides.size,
    rank: isArtboard(row) ? 1 : 0,
    box: boxOf(row),
  }));
  places.sort((a, b) => a.page - b.page || a.slide - b.slide || a.rank - b.rank || a.box.y - b.box.y || a.box.x - b.box.x);
  return places.map(({ row }) => row);
}
