/** A layer's text as paragraphs and runs. `markup` reads and writes the form in which it is stored. */

/** What a run sets for itself. The rest comes from its layer. */
export interface RunStyle {
  /** Heavier than `weight`, or than the layer's weight, as CSS `bolder` is. */
  bold?: true;
  /** 100 to 900, in hundreds. */
  weight?: number;
  italic?: true;
  underline?: true;
  strike?: true;
  /** `#hex`, or `{token.path}`. */
  color?: string;
  /** A role such as `sans` or `mono`, or a family. */
  font?: string;
  /** In pixels. */
  size?: number;
  position?: "raised" | "lowered";
  /** An `http`, `https` or `mailto` address, or `#` and an artboard's id. */
  link?: string;
}

export interface Run {
  /** Not empty, and with no `\n` or `\r`. It may hold a `LINE_BREAK`. */
  text: string;
  style: RunStyle;
}

export type Alignment = "left" | "center" | "right" | "justify";

export interface ListItem {
  /** The spaces before the marker. An item is nested in the nearest earlier one that has fewer. */
  indent: number;
  /** One to three digits. Without them the marker is a bullet. */
  number?: string;
}

export interface ParagraphStyle {
  align?: Alignment;
  /** The space above, in pixels. */
  before?: number;
  /** The space below, in pixels. */
  after?: number;
  /** A multiple of the font size. */
  lineHeight?: number;
  /** Where its lines start, in pixels from the text's edge. */
  indent?: number;
  /** Where its first line or its marker starts, in pixels from `indent`. */
  first?: number;
  /** Of words without a size of their own, in percent of the layer's. */
  size?: number;
  /** Of words without a colour of their own: `#hex`, or `{token.path}`. */
  color?: string;
  /** What is drawn in place of `•`. */
  bullet?: string;
  /** A pattern such as `(a)`, in which the first of `1 a A i I` stands for the number. */
  numbering?: string;
  /** In percent of the first words' size. */
  markerSize?: number;
  markerColor?: string;
  list?: ListItem;
}

export interface Paragraph {
  /** Neighbours differ in style. */
  runs: Run[];
  style: ParagraphStyle;
}

/** Starts a new line in the same paragraph. */
export const LINE_BREAK = "\v";

const keyOf = (style: object) =>
  JSON.stringify(
    Object.entries(style)
      .filter(([, value]) => value !== undefined)
      .sort(),
  );

export const isSameStyle = (a: RunStyle, b: RunStyle): boolean => a === b || keyOf(a) === keyOf(b);

/** Without empty runs, and with neighbours of one style made one. */
export function joinedRuns(runs: Iterable<Run>): Run[] {
  const joined: Run[] = [];
  for (const { text, style } of runs) {
    const last = joined.at(-1);
    if (last && isSameStyle(last.style, style)) last.text += text;
    else if (text) joined.push({ text, style });
  }
  return joined;
}

export const linesOf = (text: string): string[] => text.split(/\r\n|\r|\n/);

/** Words that are taken as they are, a paragraph for each line. */
export const plainParagraphs = (text: string): Paragraph[] =>
  linesOf(text).map((line) => ({ runs: joinedRuns([{ text: line, style: {} }]), style: {} }));

export const wordsOf = (paragraph: Paragraph): string => paragraph.runs.map((run) => run.text).join("");

/** The words without list markers. The offsets of the server's carets count in this. */
export const plainTextOf = (paragraphs: readonly Paragraph[]): string => paragraphs.map(wordsOf).join("\n");

export function withoutBlankEnds(paragraphs: readonly Paragraph[]): Paragraph[] {
  const hasWords = (paragraph: Paragraph) => wordsOf(paragraph).trim() !== "";
  return paragraphs.slice(paragraphs.findIndex(hasWords), paragraphs.findLastIndex(hasWords) + 1);
}

function markedLine(paragraph: Paragraph): string {
  const { list } = paragraph.style;
  const marker = list ? `${" ".repeat(list.indent)}${list.number ? `${list.number}.` : "•"} ` : "";
  return marker + wordsOf(paragraph).replaceAll(LINE_BREAK, "\n");
}

/** The words with their bullets and numbers, for where only plain text can be shown. */
export const markedTextOf = (paragraphs: readonly Paragraph[]): string => paragraphs.map(markedLine).join("\n");
