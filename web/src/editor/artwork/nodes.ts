import { cssColor, plainType, wrapWidth } from "../brief";
import type { Camera } from "../geometry";
import { boxOf, type EditorState, type Fragment, isArtboard, type JsonValue, type Row } from "../room";
import { markedTextOf } from "../text/model";
import { paragraphsOf } from "../text/row-text";
import styles from "./artwork.module.css";
import type { Renditions } from "./renditions";

/** Finds a fragment's picture URLs. They name the full size, which the browser must not fetch. */
const PICTURE_URL = /(<image[^>]*?) href=/g;

export const svgElement = <Name extends keyof SVGElementTagNameMap>(name: Name) =>
  document.createElementNS("http://www.w3.org/2000/svg", name);

function setAttributes(element: Element, attributes: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/** Puts exactly these children in this order, leaving alone those that are in place. */
export function arrange(parent: Element, children: readonly Element[]): void {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** A layer's `transform`. Until the drawing for a new size arrives, the old one is stretched, unless it has words. */
export function placement(row: Row, fragment: Fragment | undefined): string {
  if (fragment?.fixed) return `translate(${fragment.fixed.x} ${fragment.fixed.y})`;
  const { x, y, w, h, rot } = boxOf(row);
  const turned = rot === 0 ? "" : ` rotate(${rot} ${w / 2} ${h / 2})`;
  const isStale = fragment && !row.text && row.kind !== "path" && (Math.abs(fragment.w - w) > 1 || Math.abs(fragment.h - h) > 1);
  return `translate(${x} ${y})${turned}${isStale ? ` scale(${w / fragment.w} ${h / fragment.h})` : ""}`;
}

/** An empty placeholder's prompt is for the editing canvas alone. */
export const svgOf = (row: Row, { svg, prompt }: Fragment, hasPrompt: boolean): string =>
  hasPrompt && prompt && !row.text ? svg + prompt : svg;

/** One layer in the page. */
export class LayerNode {
  readonly element = svgElement("g");
  private row?: Row;
  private fragment?: Fragment;
  private svg?: string;
  /** The row as it was when its fragment arrived. */
  private drawnRow?: Row;
  private pictures: SVGImageElement[] = [];
  /** Whether a picture waits for a sharper rendition. */
  isAwaitingPictures = false;

  constructor(
    id: string,
    private readonly hasPrompt: boolean,
  ) {
    this.element.dataset.layerId = id;
  }

  show(row: Row, fragment: Fragment | undefined, { brief, status, typing }: EditorState): void {
    if (fragment !== this.fragment) this.drawnRow = row;
    const isOutdated = status === "offline" && (row.text !== this.drawnRow?.text || row.bg !== this.drawnRow?.bg);
    const svg = isOutdated || !fragment ? undefined : svgOf(row, fragment, this.hasPrompt && typing?.id !== row.id);
    if (row === this.row && fragment === this.fragment && svg === this.svg) return;
    if (svg === undefined) this.element.replaceChildren(...standIn(row, brief, { hasWords: status === "offline" }));
    // The server escapes all document text in a fragment, and the page's policy runs no inline script.
    else if (svg !== this.svg) this.element.innerHTML = svg.replace(PICTURE_URL, "$1 data-picture=");
    if (svg !== this.svg) this.pictures = svg?.includes("<image") ? [...this.element.querySelectorAll("image")] : [];
    if (fragment?.blend !== this.fragment?.blend) this.element.style.mixBlendMode = fragment?.blend ?? "";
    setAttributes(this.element, { transform: placement(row, svg === undefined ? undefined : fragment) });
    this.row = row;
    this.fragment = fragment;
    this.svg = svg;
  }

  /** Gives each picture the best rendition that has arrived. */
  showPictures(renditions: Renditions, zoom: number): void {
    this.isAwaitingPictures = false;
    for (const picture of this.pictures) {
      const side = Math.max(picture.width.baseVal.value, picture.height.baseVal.value);
      const { image, isFinal } = renditions.best(picture.dataset.picture ?? "", side * zoom * devicePixelRatio);
      setAttributes(picture, { href: image.src });
      this.isAwaitingPictures ||= !isFinal;
    }
  }
}

/** A rough drawing of a layer, shown until the server's arrives. Offline that can take long, so it has the words too. */
function standIn(row: Row, brief: JsonValue, { hasWords }: { hasWords: boolean }): Element[] {
  const { w, h } = boxOf(row);
  const parts: Element[] = [];
  const fill = row.bg || (isArtboard(row) && "#ffffff") || (row.kind === "image" && "#8888882a");
  if (fill && row.kind !== "path") {
    const shape = svgElement("rect");
    const isRound = row.shape === "ellipse" || row.shape === "circle";
    setAttributes(shape, { width: w, height: h, opacity: (row.opacity ?? 100) / 100, ...(isRound && { rx: w / 2, ry: h / 2 }) });
    shape.style.fill = cssColor(brief, fill);
    parts.push(shape);
  }
  if (hasWords && row.text) {
    const words = svgElement("foreignObject");
    setAttributes(words, { width: wrapWidth(row), height: h });
    Object.assign(words.style, plainType(brief, row), { overflow: "visible", whiteSpace: "pre-wrap" });
    words.textContent = markedTextOf(paragraphsOf(row));
    parts.push(words);
  }
  return parts;
}

let sheetCount = 0;

/** An `<svg>` for each artboard, so that a change on one makes the browser repaint no other. */
export class SheetNode {
  readonly element = svgElement("svg");
  readonly contents = svgElement("g");
  private readonly clipped = svgElement("g");
  private readonly edge = svgElement("rect");
  private readonly shadow = svgElement("use");
  private readonly clipShape = svgElement("path");
  private readonly name = `sheet-${++sheetCount}`;

  /** The artboard is painted inside the clip, where its layers' blend modes can see it. */
  constructor(artboard?: SVGGElement) {
    this.element.classList.add(styles.sheet ?? "");
    if (!artboard) {
      this.element.append(this.contents);
      return;
    }
    const clip = svgElement("clipPath");
    clip.id = `${this.name}-clip`;
    clip.append(this.clipShape);
    artboard.id = this.name;
    this.edge.classList.add(styles.edge ?? "");
    this.clipped.append(artboard, this.contents);
    this.element.append(clip, this.edge, this.shadow, this.clipped);
  }

  place({ x, y, zoom }: Camera): void {
    this.element.style.transform = `scale(${zoom}) translate(${-x}px, ${-y}px)`;
  }

  showArtboard(row: Row, fragment: Fragment | undefined, zoom: number): void {
    const { x, y, w, h } = boxOf(row);
    const isPlain = (row.shape ?? "rect") === "rect";
    setAttributes(this.edge, { x, y, width: w, height: h, "stroke-width": isPlain ? 2 / zoom : 0 });
    const outline = fragment ? fragment.childClip : `M0 0H${w}V${h}H0Z`;
    setAttributes(this.clipShape, { d: outline ?? "", transform: placement(row, fragment) });
    setAttributes(this.clipped, { "clip-path": outline ? `url(#${this.name}-clip)` : "none" });
    // The clip cuts off the artboard's own shadow, so a copy of it lies underneath.
    setAttributes(this.shadow, { href: outline && row.shadow === "box" ? `#${this.name}` : "" });
    setAttributes(this.element, { opacity: fragment?.opacity ?? 1 });
  }
}
