import { boxOf, type Fragment, isArtboard, type Row } from "../session";
import styles from "./artwork.module.css";

const svgElement = <Name extends keyof SVGElementTagNameMap>(name: Name) =>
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

/** Until the drawing for a new size arrives, the old one is stretched to it. Stretched words would jitter, so they wait. */
function placement(row: Row, fragment: Fragment | undefined): string {
  if (fragment?.fixed) return `translate(${fragment.fixed.x} ${fragment.fixed.y})`;
  const { x, y, w, h, rot } = boxOf(row);
  const turned = rot === 0 ? "" : ` rotate(${rot} ${w / 2} ${h / 2})`;
  const isStale = fragment && !row.text && row.kind !== "path" && (Math.abs(fragment.w - w) > 1 || Math.abs(fragment.h - h) > 1);
  return `translate(${x} ${y})${turned}${isStale ? ` scale(${w / fragment.w} ${h / fragment.h})` : ""}`;
}

/** One layer in the page. */
export class LayerNode {
  readonly element = svgElement("g");
  private row?: Row;
  private fragment?: Fragment;

  constructor(id: string) {
    this.element.dataset.layerId = id;
  }

  show(row: Row, fragment: Fragment | undefined, colorOf: (written: string) => string): void {
    if (row === this.row && fragment === this.fragment) return;
    if (!fragment) this.element.replaceChildren(...standIn(row, colorOf));
    // The server escapes all document text in a fragment, and the page's policy runs no inline script.
    else if (fragment.svg !== this.fragment?.svg) this.element.innerHTML = fragment.svg;
    if (fragment?.blend !== this.fragment?.blend) this.element.style.mixBlendMode = fragment?.blend ?? "";
    setAttributes(this.element, { transform: placement(row, fragment) });
    this.row = row;
    this.fragment = fragment;
  }
}

/** A flat shape for the moment before a layer's drawing arrives, which without a connection can be long. */
function standIn(row: Row, colorOf: (written: string) => string): Element[] {
  const fill = row.bg || (isArtboard(row) ? "#ffffff" : "");
  if (!fill || row.kind === "path") return [];
  const { w, h } = boxOf(row);
  const shape = svgElement("rect");
  const isRound = row.shape === "ellipse" || row.shape === "circle";
  setAttributes(shape, { width: w, height: h, opacity: (row.opacity ?? 100) / 100, ...(isRound && { rx: w / 2, ry: h / 2 }) });
  shape.style.fill = colorOf(fill);
  return [shape];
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
  constructor(artboard?: LayerNode) {
    this.element.classList.add(styles.sheet ?? "");
    if (!artboard) {
      this.element.append(this.contents);
      return;
    }
    const clip = svgElement("clipPath");
    clip.id = `${this.name}-clip`;
    clip.append(this.clipShape);
    artboard.element.id = this.name;
    this.edge.classList.add(styles.edge ?? "");
    this.clipped.append(artboard.element, this.contents);
    this.element.append(clip, this.edge, this.shadow, this.clipped);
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
