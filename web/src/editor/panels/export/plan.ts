/** Turns what was chosen in the export dialog into a request, a file name and a sentence about the result. */

import { count } from "../../../ui/format";
import { layerName } from "../../commands";
import { bleedOf, dpiOf, paperSize } from "../../geometry";
import { boxOf, type LayerTree, type Row, storedPageOf } from "../../room";

export type Format = "png" | "jpeg" | "svg" | "pdf" | "pptx" | "easel" | "json";
export type Scope = "page" | "document" | "artboards";

export interface Choices {
  format: Format;
  scope: Scope;
  artboardIds: ReadonlySet<string>;
  scale: number;
  /** A page's artboards go in one picture, as they stand on the canvas. */
  isOnePicture: boolean;
  hasBleed: boolean;
  hasCropMarks: boolean;
  /** For PowerPoint, such as "1920x1080". By default, the commonest. */
  slideSize?: string;
  omitsOtherSizes: boolean;
}

export interface Source {
  name: string;
  layers: LayerTree;
  pageId: string;
  pageIds: readonly string[];
}

export interface SlideSize {
  id: string;
  label: string;
  artboardCount: number;
}

export interface Plan {
  artboards: Row[];
  /** Which of the choices make a difference. */
  offers: { scale: boolean; onePicture: boolean; bleed: boolean; cropMarks: boolean };
  /** For PowerPoint and artboards of several sizes: each size, commonest first, and the one that the slides get. */
  slideSizes?: { all: SlideSize[]; chosen: SlideSize };
  query: URLSearchParams;
  fileName: string;
  summary: string;
}

/** Whether the format holds the document itself, to import again, and no drawing of it. */
export const isDocumentFile = (format: Format): boolean => format === "easel" || format === "json";

export const hasPages = (format: Format): boolean => format === "pdf" || format === "pptx";

export const shownArtboards = (layers: LayerTree, pageId: string): Row[] =>
  layers.artboards(storedPageOf(pageId)).filter((row) => !row.hidden);

export function planExport(choices: Choices, { name, layers, pageId, pageIds }: Source): Plan {
  const { format, scope, scale } = choices;
  const pages = (scope === "page" ? [pageId] : pageIds).map((id) => shownArtboards(layers, id));
  const artboards = pages.flat().filter(({ id }) => scope !== "artboards" || choices.artboardIds.has(id));
  // A page without artboards is exported as one.
  const parts = artboards.length + (scope === "artboards" ? 0 : pages.filter((page) => page.length === 0).length);

  const isPicture = !hasPages(format) && !isDocumentFile(format);
  const canCombine = isPicture && scope === "page" && parts > 1;
  const isCombined = canCombine && choices.isOnePicture;
  const canPrint = format !== "pptx" && !isDocumentFile(format) && !isCombined;
  const offers = {
    scale: format === "png" || format === "jpeg",
    onePicture: canCombine,
    bleed: canPrint && artboards.some((row) => bleedOf(row) > 0),
    cropMarks: canPrint && (format === "pdf" || artboards.some((row) => row.dpi !== undefined)),
  };
  const isZip = isPicture && parts > 1 && !isCombined;
  const extras = [offers.bleed && choices.hasBleed && "bleed", offers.cropMarks && choices.hasCropMarks && "crop marks"].filter(
    Boolean,
  );

  const sizes = format === "pptx" ? sizesOf(artboards) : [];
  const slideSize = sizes.find(({ id }) => id === choices.slideSize) ?? sizes[0];
  const slideSizes = slideSize && sizes.length > 1 ? { all: sizes, chosen: slideSize } : undefined;

  const query = new URLSearchParams({
    format,
    ...(scope === "page" && { pageId }),
    ...(isZip && { separate: "true" }),
    ...(offers.scale && { scale: String(scale) }),
    ...(offers.bleed && { bleed: String(choices.hasBleed) }),
    ...(offers.cropMarks && choices.hasCropMarks && { cropMarks: "true" }),
    ...(slideSizes && { slideSize: slideSizes.chosen.id, omitOtherSizes: String(choices.omitsOtherSizes) }),
  });
  if (scope === "artboards") for (const { id } of artboards) query.append("artboardIds", id);

  const [only] = parts === 1 ? artboards : [];
  const stem = only && scope === "artboards" && layers.artboards().length > 1 ? `${name} - ${layerName(only, layers)}` : name;
  const extension = isZip ? "zip" : format === "jpeg" ? "jpg" : format;

  function summary(): string {
    if (parts === 0) return "Choose at least one artboard.";
    if (isDocumentFile(format)) {
      const contents = scope === "artboards" ? count(parts, "artboard") : "The whole document";
      return `${contents} with ${scope === "artboards" && parts > 1 ? "their" : "its"} pictures, ${format === "json" ? "as text of up to 64 MB for other programs" : "to import again"}.`;
    }
    if (slideSizes) return severalSizes(slideSizes.chosen, parts, choices.omitsOtherSizes);
    if (format === "pptx") return `${count(parts, "slide")}${slideSize ? `, ${slideSize.label}` : ""}.`;
    if (isCombined) return "One picture, laid out as on the canvas.";
    const file = format === "pdf" ? count(parts, "page") : isZip ? `A ZIP of ${count(parts, "file")}` : "One file";
    const sizes = new Set(artboards.map((row) => sizeOf(row, format, offers.scale ? scale : 1)));
    const size = sizes.size === 1 && parts === artboards.length ? `, ${[...sizes].join()}` : "";
    return `${file}${size}${extras.length > 0 ? `, plus ${extras.join(" and ")}` : ""}.`;
  }

  return { artboards, offers, slideSizes, query, fileName: `${stem}.${extension}`, summary: summary() };
}

function sizesOf(artboards: readonly Row[]): SlideSize[] {
  const sizes = new Map<string, SlideSize>();
  for (const { w, h } of artboards.map(boxOf)) {
    const sides = [w, h].map((side) => Math.max(1, Math.round(side)));
    const id = sides.join("x");
    sizes.set(id, { id, label: sides.join(" × "), artboardCount: (sizes.get(id)?.artboardCount ?? 0) + 1 });
  }
  return [...sizes.values()].sort((a, b) => b.artboardCount - a.artboardCount);
}

function severalSizes({ label, artboardCount }: SlideSize, total: number, omitsOthers: boolean): string {
  const others = count(total - artboardCount, "artboard of another size is", "artboards of other sizes are");
  return `${count(omitsOthers ? artboardCount : total, "slide")}, ${label}. ${others} ${omitsOthers ? "left out" : "scaled to fit"}.`;
}

function sizeOf(row: Row, format: Format, scale: number): string {
  const box = boxOf(row);
  const isForPrint = row.dpi !== undefined;
  if (format === "pdf" || (format === "svg" && isForPrint)) return paperSize(box, dpiOf(row));
  const [w, h] = [box.w, box.h].map((side) => Math.round(Math.round(side) * scale));
  return `${w} × ${h} pixels${isForPrint ? ` at ${dpiOf(row) * scale} dpi` : ""}`;
}
