/** The attributes of a run, `{u #c00|…}`, and of a paragraph, `{:center after=12}`. */

import type { ParagraphStyle, RunStyle } from "../model";

const MAX_ATTRIBUTES = 2400;
const MAX_SIZE = 10_000;
const ATTRIBUTE = /(?:font|link)="[^"]*"(?!\P{White_Space})|\P{White_Space}+/gu;
const NUMBER = /^\d{1,5}(\.\d{1,2})?$/;
const COLOR = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;
const ADDRESS = /^(https?:\/\/|mailto:|#)[^\p{White_Space}"{}|\\]+$/u;
const FONT = /^[^"{}|\\\n\r]{1,200}$/;

const RUN_WORDS = new Map<string, RunStyle>([
  ["bold", { bold: true }],
  ["italic", { italic: true }],
  ["u", { underline: true }],
  ["s", { strike: true }],
  ["sup", { position: "raised" }],
  ["sub", { position: "lowered" }],
  ["sans", { font: "sans" }],
  ["mono", { font: "mono" }],
]);

const rounded = (number: number) => Math.round(number * 100) / 100;

function readColor(word: string): string | undefined {
  if (COLOR.test(word)) return word;
  return /^@[^\\]+$/.test(word) ? `{${word.slice(1)}}` : undefined;
}
const writeColor = (color: string) => color.replace(/^\{(.*)\}$/, "@$1");

const readLength = (word: string) => (NUMBER.test(word) ? Number(word) : undefined);
const readOffset = (word: string) => (NUMBER.test(word.replace(/^-/, "")) ? Number(word) + 0 : undefined);
const readMarker = (word: string) => (/^[^"{}|\\]{1,8}$/.test(word) ? word : undefined);
const readNumbering = (word: string) => (/[1aAiI]/.test(word) ? readMarker(word) : undefined);

function readPercent(word: string): number | undefined {
  const percent = (word.endsWith("%") && readLength(word.slice(0, -1))) || 0;
  return percent >= 1 && percent <= 1000 ? percent : undefined;
}

type Reader = (word: string) => string | number | undefined;

const PARAGRAPH_ATTRIBUTES: [name: string, key: Exclude<keyof ParagraphStyle, "align" | "list">, read: Reader][] = [
  ["before", "before", readLength],
  ["after", "after", readLength],
  ["line", "lineHeight", readLength],
  ["indent", "indent", readLength],
  ["first", "first", readOffset],
  ["size", "size", readPercent],
  ["color", "color", readColor],
  ["bullet", "bullet", readMarker],
  ["numbering", "numbering", readNumbering],
  ["markerSize", "markerSize", readPercent],
  ["markerColor", "markerColor", readColor],
];

export const isAddress = (text: string): boolean => text.length <= 2048 && ADDRESS.test(text);

function runAttribute(word: string): RunStyle | undefined {
  const [, name, value = ""] = /^(font|link)="([^"]*)"$/.exec(word) ?? [];
  const size = word.endsWith("px") && NUMBER.test(word.slice(0, -2)) ? Number.parseFloat(word) : 0;
  if (name === "font") return FONT.test(value) ? { font: value } : undefined;
  if (name === "link") return isAddress(value) ? { link: value } : undefined;
  if (size >= 1 && size <= MAX_SIZE) return { size };
  if (/^w[1-9]00$/.test(word)) return { weight: Number(word.slice(1)) };
  const color = readColor(word);
  return color ? { color } : RUN_WORDS.get(word);
}

function paragraphAttribute(word: string): ParagraphStyle | undefined {
  if (word === "left" || word === "center" || word === "right" || word === "justify") return { align: word };
  const [name, key, read] = PARAGRAPH_ATTRIBUTES.find(([each]) => word.startsWith(`${each}=`)) ?? [];
  const value = read?.(word.slice(`${name}=`.length));
  return key && value !== undefined ? { [key]: value } : undefined;
}

/** Nothing, if there is no attribute or one is unknown. */
function styleOf<Style extends object>(attributes: string, read: (word: string) => Style | undefined): Style | undefined {
  const parts = attributes.length > MAX_ATTRIBUTES ? [] : (attributes.match(ATTRIBUTE) ?? []).map(read);
  return parts.length > 0 && parts.every(Boolean) ? Object.assign({}, ...parts) : undefined;
}

export const readRunStyle = (attributes: string): RunStyle | undefined => styleOf(attributes, runAttribute);

export const readParagraphStyle = (attributes: string): ParagraphStyle | undefined => styleOf(attributes, paragraphAttribute);

/** An address with the characters that would end an attribute percent-encoded. */
export const encodedAddress = (address: string): string => address.replace(/[\p{White_Space}"{}|\\]/gu, encodeURIComponent);

/** A value that markup cannot hold is left out, so that it never turns up among the words. */
export function writeRunStyle({ bold, italic, underline, strike, position, weight, size, color, font, link }: RunStyle): string {
  const words = [
    bold && "bold",
    italic && "italic",
    underline && "u",
    strike && "s",
    position && (position === "raised" ? "sup" : "sub"),
    weight && `w${weight}`,
    size && `${rounded(size)}px`,
    color && writeColor(color),
    font && (font === "sans" || font === "mono" ? font : `font="${font}"`),
    link && `link="${encodedAddress(link)}"`,
  ];
  return words.filter((word) => word && !/[{}|]/.test(word) && readRunStyle(word)).join(" ");
}

export function writeParagraphStyle(style: ParagraphStyle): string {
  const words = PARAGRAPH_ATTRIBUTES.map(([name, key, read]) => {
    const value = style[key];
    if (typeof value === "number") return `${name}=${rounded(value)}${read === readPercent ? "%" : ""}`;
    return value && `${name}=${read === readColor ? writeColor(value) : value}`;
  });
  return [style.align, ...words].filter((word) => word && readParagraphStyle(word)).join(" ");
}
