/** Reads the HTML that programs put on the clipboard. */

import { readMarkup } from "../markup";
import {
  joinedRuns,
  LINE_BREAK,
  type ListItem,
  linesOf,
  type Paragraph,
  plainTextOf,
  type Run,
  type RunStyle,
  withoutBlankEnds,
} from "../model";
import { noteIn } from "./notes";
import { type Css, cssReader, runStyleIn } from "./styles";
import { childTags, classesOf, type Tag, textOf, treeOf } from "./tree";

const LEVEL_INDENT = 4;
const MAX_LEVEL = 8;
const MAX_NUMBER = 999;
const UNSEEN = /^(head|script|style|title|noscript|iframe|object|video|audio|canvas|svg|select|annotation|rp)$/;
const BLOCK =
  /^(address|article|aside|blockquote|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer|form|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|summary|table)$/;
const EMOJI = /^\p{Extended_Pictographic}[\p{Extended_Pictographic}\p{Emoji_Component}]*$/u;

interface Context {
  style: RunStyle;
  whiteSpace: string;
  /** How many lists lie around. */
  depth: number;
  /** In a numbered list, the next item's number. */
  counter?: { next: number };
  /** The list item that the words belong to. */
  item?: ListItem;
}

function listItem(depth: number, number?: number): ListItem {
  const indent = Math.min(Math.max(depth - 1, 0), MAX_LEVEL) * LEVEL_INDENT;
  return number !== undefined && number >= 0 && number <= MAX_NUMBER ? { indent, number: String(number) } : { indent };
}

function integerOf(tag: Tag, attribute: string): number | undefined {
  const number = Number.parseInt(tag.attributes[attribute] ?? "", 10);
  return Number.isNaN(number) ? undefined : number;
}

class Reader {
  private readonly paragraphs: Paragraph[] = [];
  private runs: Run[] = [];
  private item?: ListItem;
  /** White space that shows as one space if words follow it on the line. */
  private space?: Run;

  constructor(private readonly cssOf: (tag: Tag) => Css) {}

  read(tag: Tag, context: Context): Paragraph[] {
    this.tag(tag, context);
    this.endParagraph();
    return this.paragraphs;
  }

  private tag(tag: Tag, outer: Context): void {
    const css = this.cssOf(tag);
    const classes = classesOf(tag);
    const isHidden = "hidden" in tag.attributes || css.display === "none" || css["mso-hide"] === "all";
    if (isHidden || UNSEEN.test(tag.name) || classes.includes("Apple-interchange-newline")) return;
    const context = this.contextIn(tag, css, outer);
    const alt = tag.attributes.alt ?? "";
    if (css["mso-list"] === "ignore" || css["mso-special-format"]?.includes("bullet")) this.officeMarker(tag, context);
    else if (tag.name === "br") this.add(LINE_BREAK, context);
    else if (tag.name === "img") this.text(EMOJI.test(alt) ? alt : "", context);
    else if (tag.name === "tr") this.tableRow(tag, context);
    else if (classes.includes("Apple-converted-space") || css["mso-spacerun"]) this.add(textOf(tag).replace(/\s/g, " "), context);
    else if (css["mso-tab-count"]) this.add("\t", context);
    else {
      const isBlock = css.display ? !/^(inline|contents)/.test(css.display) : BLOCK.test(tag.name);
      if (isBlock) this.endParagraph();
      for (const child of tag.children) {
        if (typeof child === "string") this.text(child, context);
        else this.tag(child, context);
      }
      if (isBlock) this.endParagraph();
    }
  }

  private contextIn(tag: Tag, css: Css, outer: Context): Context {
    const whiteSpace = css["white-space-collapse"] ?? css["white-space"] ?? outer.whiteSpace;
    const context = { ...outer, whiteSpace, style: runStyleIn(tag, css, outer.style) };
    const { name } = tag;
    if (name === "ul" || name === "ol") {
      const counter = name === "ol" ? { next: integerOf(tag, "start") ?? 1 } : undefined;
      return { ...context, depth: outer.depth + 1, counter };
    }
    if (name !== "li") return { ...context, depth: Number(/level(\d+)/.exec(css["mso-list"] ?? "")?.[1] ?? outer.depth) };
    const { counter } = outer;
    if (counter) counter.next = integerOf(tag, "value") ?? counter.next;
    const depth = integerOf(tag, "aria-level") ?? integerOf(tag, "data-aria-level") ?? outer.depth;
    return { ...context, item: listItem(depth, counter && counter.next++) };
  }

  /** Word and PowerPoint write a list as paragraphs that start with their marker: "·", "o", "2.", "1.3" or "b)". */
  private officeMarker(tag: Tag, { depth }: Context): void {
    const marker = textOf(tag).trim();
    const { indent } = listItem(depth);
    const previous = this.paragraphs.findLast(({ style }) => (style.list?.indent ?? 0) <= indent)?.style.list;
    const counted = previous?.indent === indent ? Number(previous.number ?? 0) + 1 : 1;
    const digits = /(\d+)\D*$/.exec(marker)?.[1];
    this.item = listItem(depth, digits ? Number(digits) : /\w[.)]$/.test(marker) ? counted : undefined);
  }

  /** A row of one-line cells is a paragraph with tabs. Other rows lay out a page, and their cells follow one another. */
  private tableRow(row: Tag, context: Context): void {
    this.endParagraph();
    const cells = childTags(row).map((cell) => new Reader(this.cssOf).read(cell, { ...context, item: undefined }));
    if (cells.some((cell) => cell.length > 1 || cell[0]?.style.list)) {
      for (const paragraph of cells.flat()) this.paragraphs.push(paragraph);
      return;
    }
    const runs = cells.flatMap(([cell], index) => [{ text: index > 0 ? "\t" : "", style: {} }, ...(cell?.runs ?? [])]);
    this.paragraphs.push({ runs: joinedRuns(runs), style: {} });
  }

  private text(text: string, context: Context): void {
    const keepsLines = /^(pre|break-spaces)/.test(context.whiteSpace);
    const keepsSpaces = keepsLines && !/^(pre-line|preserve-breaks)/.test(context.whiteSpace);
    for (const [index, line] of (keepsLines ? linesOf(text) : [text]).entries()) {
      if (index > 0) {
        this.add(LINE_BREAK, context);
        this.endParagraph();
      }
      for (const [at, word] of (keepsSpaces ? [line] : line.split(/[ \t\r\n\f]+/)).entries()) {
        if (at > 0) this.space ??= { text: " ", style: context.style };
        if (word) this.add(word, context);
      }
    }
  }

  private add(text: string, { style, item }: Context): void {
    const isInLine = text !== LINE_BREAK && (this.runs.at(-1)?.text ?? LINE_BREAK) !== LINE_BREAK;
    if (this.space && isInLine) this.runs.push(this.space);
    this.space = undefined;
    this.item ??= item;
    this.runs.push({ text, style });
  }

  private endParagraph(): void {
    const { runs, item, paragraphs } = this;
    [this.runs, this.item, this.space] = [[], undefined, undefined];
    if (runs.length === 0) return;
    // A block's last <br> starts no line, and a lone no-break space only keeps an empty block open.
    if (runs.at(-1)?.text === LINE_BREAK || (runs.length === 1 && runs[0]?.text === "\u00a0")) runs.pop();
    const last = paragraphs.at(-1);
    if (item && last?.style.list === item) last.runs = joinedRuns([...last.runs, { text: LINE_BREAK, style: {} }, ...runs]);
    else paragraphs.push({ runs: joinedRuns(runs), style: item ? { list: item } : {} });
  }
}

const lettersOf = (paragraphs: Paragraph[]) => plainTextOf(paragraphs).replace(/\s/g, "");

export const paragraphsOfTag = (tag: Tag, cssOf: (tag: Tag) => Css): Paragraph[] =>
  new Reader(cssOf).read(tag, { style: {}, whiteSpace: "normal", depth: 0 });

/** Keeps emphasis, lists and links, and of Easel's own HTML everything. */
export function paragraphsFromHtml(html: string): Paragraph[] {
  const page = treeOf(html);
  const paragraphs = paragraphsOfTag(page, cssReader(page));
  const markup = noteIn(html, "text");
  const own = markup === undefined ? undefined : readMarkup(markup);
  // Another program may have kept the note while the words were changed there.
  if (own && lettersOf(own) === lettersOf(paragraphs)) return own;
  return withoutBlankEnds(paragraphs);
}
