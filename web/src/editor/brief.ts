/** What the editor reads from the project's design system. */

import type { EditorState, Fields, JsonValue, Row } from "./room";
import type { StyleField } from "./text/linked-style";

export interface BrandColor {
  /** The token, as in `color.semantic.primary`. */
  path: string;
  name: string;
  value: string;
}

export type TextStyle = Pick<Fields, Exclude<StyleField, "fg">>;
export type ColorField = "bg" | "fg" | "stroke" | "shadowColor";

interface Brief {
  colors?: BrandColor[];
  type?: { families?: string[]; size?: { width: number }; styles?: Record<string, TextStyle> };
}

const read = (brief: JsonValue): Brief => (brief ?? {}) as Brief;

export const brandColors = (brief: JsonValue): BrandColor[] => read(brief).colors ?? [];

const SLOTS = ["primary", "secondary", "text", "muted", "edge", "surface", "on-primary"].map((slot) => `color.semantic.${slot}`);

/** The slots in order of use, then those of the other colours that no slot already shows. */
export function swatches(brief: JsonValue): BrandColor[] {
  const all = brandColors(brief);
  const slots = SLOTS.flatMap((slot) => all.filter(({ path }) => path === slot));
  return [...slots, ...all.filter((color) => !slots.some(({ value }) => value === color.value))];
}

export const fontFamilies = (brief: JsonValue): string[] => read(brief).type?.families ?? ["sans", "display", "mono"];

/** The width at which a document's own styles state their sizes. */
const OWN_STYLES_WIDTH = 1920;

type Styled = Pick<EditorState, "brief" | "inputs">;

/** The project's text styles with the document's own over them, at the size that they have on an artboard of this width. */
export function textStyles({ brief, inputs }: Styled, artboardWidth = OWN_STYLES_WIDTH): Record<string, TextStyle> {
  const { styles = {}, size } = read(brief).type ?? {};
  const own = (inputs.textStyles ?? {}) as Record<string, (TextStyle & { basedOn?: string }) | null>;
  const sized = ({ fontSize, ...style }: TextStyle, width = artboardWidth): TextStyle => ({
    ...style,
    ...(fontSize && { fontSize: Math.round((fontSize * artboardWidth) / width) }),
  });
  const named = (id: string, seen: readonly string[]): TextStyle => {
    const { basedOn = id in styles ? undefined : "body", ...keys } = own[id] ?? {};
    const base = basedOn && !seen.includes(basedOn) ? named(basedOn, [...seen, id]) : {};
    return { ...base, ...sized(styles[id] ?? {}, size?.width), ...sized(keys, OWN_STYLES_WIDTH) };
  };
  return Object.fromEntries(Object.keys({ ...styles, ...own }).map((id) => [id, named(id, [])]));
}

export function bodyLineHeight(state: Styled, artboardWidth?: number): number {
  const { fontSize = 36, lineHeight = 1.35 } = textStyles(state, artboardWidth).body ?? {};
  return Math.ceil(fontSize * lineHeight);
}

/** The brand colour that `{token.path}` or `var(--brand-slot)` stands for. */
export function brandColorOf(brief: JsonValue, written: string): BrandColor | undefined {
  const slot = /^var\(\s*--brand-([\w-]+)/.exec(written)?.[1];
  const token = slot ? `{color.semantic.${slot}}` : written;
  return brandColors(brief).find(({ path }) => token === `{${path}}`);
}

export const cssColor = (brief: JsonValue, written: string): string => brandColorOf(brief, written)?.value ?? written;

/** A slot's token, so that the layer follows the brand; the literal if the brand has no such slot. */
export function slotOr(brief: JsonValue, slot: string, literal: string): string {
  const token = `{color.semantic.${slot}}`;
  return brandColorOf(brief, token) ? token : literal;
}

/** A row's colour as a person chose it: the token while it is linked to one, else the stored value. */
export function writtenColor(row: Row, field: ColorField): string | undefined {
  try {
    const link = JSON.parse(row.tokenLinks || "{}")[field];
    return link && !link.custom && link.value === row[field] ? String(link.ref) : row[field];
  } catch {
    return row[field];
  }
}

/** Whether a `#rrggbb` colour is dark. Any other notation counts as light. */
export function isDark(color: string): boolean {
  const [red = 255, green = 255, blue = 255] = (/^#(..)(..)(..)/.exec(color) ?? [])
    .slice(1)
    .map((pair) => Number.parseInt(pair, 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue < 128;
}

/** A layer's type as CSS, roughly, for when the server's layout is not at hand. New text has no size yet, and will be body text. */
export function plainType(brief: JsonValue, row: Row) {
  const isNew = row.kind === "text" && row.fontSize === undefined;
  const look: Fields = isNew ? { ...textStyles({ brief, inputs: {} }).body, pad: 0, align: "left" } : row;
  const {
    fontSize = 48,
    weight = "700",
    lineHeight = 1.12,
    align = "center",
    pad = 8,
    tracking = 0,
    fg = "{color.semantic.text}",
  } = look;
  const [size, padding, letterSpacing] = [fontSize, pad, tracking].map((length) => `${length}px`);
  return { fontSize: size, fontWeight: weight, lineHeight, textAlign: align, padding, letterSpacing, color: cssColor(brief, fg) };
}

/** The width at which `plainType` wraps a layer's words. A width that hugs is not known without the server, so it gives its limit. */
export const wrapWidth = ({ w = 1, layoutW, layoutMaxW }: Row): number =>
  layoutW === "hug" ? (layoutMaxW ?? Math.max(w, 1920)) : w;
