import type { FontDownloads } from "./font-downloads";
import { numberOf, readMarkup, type Tag } from "./markup";
import { type Matrix, matrixOf, multiplied, scaleOf } from "./matrix";
import { memo } from "./memo";
import type { Rendition, Renditions } from "./renditions";
import { Surface } from "./surface";

/** What is done to a group's pixels as a whole. */
interface Effects {
  opacity?: number;
  filter?: Tag;
  blend?: string;
}

/** What a tag takes from those around it. */
interface Scope {
  surface: Surface;
  matrix: Matrix;
  fill: string;
}

/** A picture as it was asked for, and what was drawn for it. */
export interface DrawnPicture extends Rendition {
  url: string;
  pixels: number;
}

const pathFrom = memo((data) => new Path2D(data));
const matrixFrom = memo(matrixOf);
const pathOf = (tag: Tag) => pathFrom(tag.attributes.d ?? "");
const ruleOf = (tag: Tag, name: string) => (tag.attributes[name] === "evenodd" ? "evenodd" : "nonzero");

const within = ({ surface, matrix, fill }: Scope, transform = ""): Scope => ({
  surface,
  matrix: multiplied(matrix, matrixFrom(transform)),
  fill,
});

/** Joins a hex colour and the opacity that is written apart from it. */
function colorOf(tag: Tag, name: string, opacityName: string): string {
  const color = tag.attributes[name] ?? "";
  if (tag.attributes[opacityName] === undefined) return color;
  const alpha = Math.round(numberOf(tag, opacityName) * 255);
  return `${color}${alpha.toString(16).padStart(2, "0")}`;
}

const fillOf = (tag: Tag) => colorOf(tag, "fill", "fill-opacity");

/** Draws the server's fragments on a bitmap. It lays nothing out, and knows only the SVG that `output/svg.rs` writes. */
export class Replay {
  /** False once words have been left out because their font has yet to arrive. */
  hasAllFonts = true;
  readonly pictures: DrawnPicture[] = [];
  private definitions = new Map<string, Tag>();
  private readonly fonts = new Map<string, boolean>();

  constructor(
    private readonly surface: Surface,
    private readonly fontDownloads: FontDownloads,
    private readonly renditions: Renditions,
  ) {}

  fragment(svg: string, matrix: Matrix, blend?: string): void {
    const { tags, byId } = readMarkup(svg);
    this.definitions = byId;
    this.asGroup(tags, { surface: this.surface, matrix, fill: "#000000" }, { blend });
  }

  private all(tags: readonly Tag[], scope: Scope): void {
    for (const child of tags) {
      if (child.name === "g") this.group(child, scope);
      else if (child.name === "path") this.path(child, scope);
      else if (child.name === "text") this.text(child, scope);
      else if (child.name === "image") this.image(child, scope);
      else if (child.name === "use") this.glyph(child, scope);
    }
  }

  private definition(tag: Tag, attribute: string): Tag | undefined {
    const reference = tag.attributes[attribute];
    return reference ? this.definitions.get(/#(\w+)/.exec(reference)?.[1] ?? "") : undefined;
  }

  private group(group: Tag, around: Scope): void {
    const scope = within(around, group.attributes.transform);
    if (group.attributes.fill) scope.fill = fillOf(group);
    const draw = () => {
      // A bitmap smooths every edge. Added together, the wedges of a conic gradient leave no seams.
      if (group.attributes["shape-rendering"]) this.apart(group.children, scope, {}, "lighter");
      else
        this.asGroup(group.children, scope, { opacity: numberOf(group, "opacity", 1), filter: this.definition(group, "filter") });
    };
    const clip = this.definition(group, "clip-path")?.children[0];
    if (clip) scope.surface.clipped(pathOf(clip), scope.matrix, ruleOf(clip, "clip-rule"), draw);
    else draw();
  }

  private asGroup(tags: readonly Tag[], scope: Scope, effects: Effects): void {
    if (effects.blend || effects.filter || (effects.opacity ?? 1) < 1) this.apart(tags, scope, effects);
    else this.all(tags, scope);
  }

  /** Draws on a bitmap of its own, then lays that on this one. */
  private apart(
    tags: readonly Tag[],
    scope: Scope,
    { opacity = 1, filter, blend }: Effects,
    mix?: GlobalCompositeOperation,
  ): void {
    const below = scope.surface.context;
    const { width, height } = below.canvas;
    Surface.borrow(width, height, (surface) => {
      const own = surface.context;
      if (mix) own.globalCompositeOperation = mix;
      this.all(tags, { ...scope, surface });

      const tint = filter?.children.find(({ name }) => name === "feFlood");
      if (tint) {
        own.resetTransform();
        own.globalCompositeOperation = "source-in";
        surface.fillWith(colorOf(tint, "flood-color", "flood-opacity"));
        own.fillRect(0, 0, width, height);
      }
      const blur = filter?.children.find(({ name }) => name === "feGaussianBlur");
      below.save();
      below.resetTransform();
      if (blur) below.filter = `blur(${numberOf(blur, "stdDeviation") * scaleOf(scope.matrix)}px)`;
      if (blend) below.globalCompositeOperation = blend.replace("plus-", "") as GlobalCompositeOperation;
      below.globalAlpha = opacity;
      below.drawImage(own.canvas, 0, 0);
      below.restore();
    });
  }

  private path(path: Tag, scope: Scope): void {
    const fill = path.attributes.fill;
    if (fill === "none") this.stroke(path, scope);
    else if (fill?.startsWith("url")) this.gradient(path, scope);
    else {
      scope.surface.fillWith(fill ? fillOf(path) : scope.fill);
      scope.surface.at(scope.matrix).fill(pathOf(path), ruleOf(path, "fill-rule"));
    }
  }

  private stroke(path: Tag, { surface, matrix }: Scope): void {
    const context = surface.at(matrix);
    context.strokeStyle = colorOf(path, "stroke", "stroke-opacity");
    context.lineWidth = numberOf(path, "stroke-width");
    context.lineCap = (path.attributes["stroke-linecap"] ?? "butt") as CanvasLineCap;
    context.lineJoin = (path.attributes["stroke-linejoin"] ?? "miter") as CanvasLineJoin;
    context.miterLimit = 4;
    context.setLineDash(path.attributes["stroke-dasharray"]?.split(" ").map(Number) ?? []);
    context.stroke(pathOf(path));
  }

  private gradient(path: Tag, { surface, matrix }: Scope): void {
    const { context } = surface;
    const definition = this.definition(path, "fill");
    if (!definition) return;
    const isLinear = definition.name === "linearGradient";
    const gradient = isLinear ? context.createLinearGradient(0, 0, 1, 0) : context.createRadialGradient(0, 0, 0, 0, 0, 1);
    for (const stop of definition.children) {
      const offset = Number.parseFloat(stop.attributes.offset ?? "0") / 100;
      gradient.addColorStop(Math.min(1, Math.max(0, offset)), colorOf(stop, "stop-color", "stop-opacity"));
    }
    const toPath = matrixOf(definition.attributes.gradientTransform);
    const shape = new Path2D();
    shape.addPath(pathOf(path), new DOMMatrix([...toPath]).inverse());
    surface.fillWith(gradient);
    surface.at(multiplied(matrix, toPath)).fill(shape, ruleOf(path, "fill-rule"));
  }

  private glyph(use: Tag, scope: Scope): void {
    const glyph = this.definition(use, "href");
    if (glyph) this.all(glyph.children, within(scope, use.attributes.transform));
  }

  private text(text: Tag, { surface, matrix }: Scope): void {
    const { attributes } = text;
    // The unseen copy of words that are drawn as outlines.
    if (attributes.textLength) return;
    const family = attributes["font-family"] ?? "";
    if (!this.fonts.has(family)) this.fonts.set(family, this.fontDownloads.hasFont(family));
    if (!this.fonts.get(family)) {
      this.hasAllFonts = false;
      return;
    }
    surface.writeWith(family, numberOf(text, "font-size"), numberOf(text, "letter-spacing"));
    surface.fillWith(fillOf(text));
    surface.at(matrix).fillText(text.text, numberOf(text, "x"), numberOf(text, "y"));
  }

  private image(image: Tag, { surface, matrix }: Scope): void {
    const length = (name: string) => numberOf(image, name);
    const url = image.attributes.href ?? "";
    const pixels = Math.max(length("width"), length("height")) * scaleOf(matrix);
    const rendition = this.renditions.best(url, pixels);
    this.pictures.push({ url, pixels, ...rendition });
    surface.at(matrix).drawImage(rendition.image, length("x"), length("y"), length("width"), length("height"));
  }
}
