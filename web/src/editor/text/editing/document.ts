/** Paragraphs and runs as a ProseMirror document, in which they are edited. */

import { type Mark, type MarkSpec, type Node, type ResolvedPos, Schema } from "prosemirror-model";
import type { EditorState, Transaction } from "prosemirror-state";
import type { Row, RowChanges } from "../../room";
import { joinedRuns, LINE_BREAK, type Paragraph, type ParagraphStyle, type Run, type RunStyle } from "../model";

/** A change to a text or to its selection. `row` is the layer, from which runs take what they do not set. */
export type TextCommand = (state: EditorState, row: Row) => Transaction | undefined;

/** Outermost first: `bold` is relative to `weight`, and `position` to `size`. */
export const RUN_PROPERTIES = [
  "font",
  "size",
  "color",
  "weight",
  "bold",
  "italic",
  "position",
  "underline",
  "strike",
  "link",
] as const satisfies (keyof RunStyle)[];

const markSpec = (name: keyof RunStyle): MarkSpec => ({
  attrs: { value: {} },
  inclusive: name !== "link",
  toDOM: () => ["span", 0],
});

export const schema = new Schema({
  nodes: {
    // The layer's fields that were set with the text, so that they share its undo.
    doc: { content: "paragraph+", attrs: { fields: { default: {} } } },
    paragraph: { content: "inline*", attrs: { style: { default: {} } }, toDOM: () => ["p", 0], parseDOM: [{ tag: "p" }] },
    text: { group: "inline" },
    lineBreak: { group: "inline", inline: true, selectable: false, leafText: () => LINE_BREAK, toDOM: () => ["br"] },
  },
  marks: Object.fromEntries(RUN_PROPERTIES.map((name) => [name, markSpec(name)])),
});

export const marksOf = (style: RunStyle): Mark[] =>
  RUN_PROPERTIES.flatMap((name) => (style[name] === undefined ? [] : schema.mark(name, { value: style[name] })));

export const runStyleOf = (marks: readonly Mark[]): RunStyle =>
  Object.fromEntries(marks.map(({ type, attrs }) => [type.name, attrs.value]));

export const paragraphStyleOf = (paragraph: Node): ParagraphStyle => paragraph.attrs.style;

/** With a `$style`, a field that is undefined is left to that style. */
export type TextFields = Omit<RowChanges, "w" | "h"> & { $style?: string };

export const fieldsOf = (doc: Node): TextFields => doc.attrs.fields;

/** The fields as an edit gives them. */
export const givenFields = (doc: Node): TextFields =>
  Object.fromEntries(Object.entries(fieldsOf(doc)).filter(([, value]) => value !== undefined));

function nodesOf({ text, style }: Run): Node[] {
  const marks = marksOf(style);
  const parts = text.split(new RegExp(`(${LINE_BREAK})`)).filter(Boolean);
  return parts.map((part) => (part === LINE_BREAK ? schema.nodes.lineBreak.create(null, null, marks) : schema.text(part, marks)));
}

export const paragraphNode = ({ runs, style }: Paragraph): Node => schema.node("paragraph", { style }, runs.flatMap(nodesOf));

export const docOf = (paragraphs: readonly Paragraph[]): Node => schema.node("doc", null, paragraphs.map(paragraphNode));

export const paragraphOf = (paragraph: Node): Paragraph => ({
  runs: joinedRuns(paragraph.children.map((node) => ({ text: node.textContent, style: runStyleOf(node.marks) }))),
  style: paragraphStyleOf(paragraph),
});

export const paragraphsIn = (doc: Node): Paragraph[] => doc.children.map(paragraphOf);

/** The same as `plainTextOf` its paragraphs. An offset counts in this, and a position in the document. */
export const plainTextIn = (doc: Node): string => doc.children.map((paragraph) => paragraph.textContent).join("\n");

export const offsetOf = (position: ResolvedPos): number => position.pos - position.index(0) - 1;

export function positionOf(doc: Node, offset: number): number {
  let end = -1;
  for (const [index, paragraph] of doc.children.entries()) {
    end += paragraph.content.size + 1;
    if (offset <= end) return Math.max(0, offset) + index + 1;
  }
  return doc.content.size - 1;
}

export interface PlacedParagraph {
  /** Just before it. */
  position: number;
  style: ParagraphStyle;
}

export function placedParagraphs(doc: Node, from = 0, to = doc.content.size): PlacedParagraph[] {
  const found: PlacedParagraph[] = [];
  doc.nodesBetween(from, to, (paragraph, position) => {
    found.push({ position, style: paragraphStyleOf(paragraph) });
    return false;
  });
  return found;
}

/** A selection that only reaches the start of a paragraph with words does not take it in. */
export function selectedParagraphs({ doc, selection: { from, to, $to } }: EditorState): PlacedParagraph[] {
  const stopsShort = from < to && $to.parentOffset === 0 && $to.parent.content.size > 0;
  return placedParagraphs(doc, from, stopsShort ? to - 2 : to);
}

/** Keeps the style that was chosen for the next letter, which any other change forgets. */
export function restyleParagraph(tr: Transaction, { position, style }: PlacedParagraph, changes: ParagraphStyle): Transaction {
  const { storedMarks } = tr;
  const entries = Object.entries({ ...style, ...changes }).filter(([, value]) => value !== undefined);
  return tr.setNodeAttribute(position, "style", Object.fromEntries(entries)).setStoredMarks(storedMarks);
}

/** The one stretch in which two documents differ: from `start` to `end` in the first, and to `newEnd` in the second. */
export function difference(before: Node, after: Node): { start: number; end: number; newEnd: number } | undefined {
  const [start, ends] = [before.content.findDiffStart(after.content), before.content.findDiffEnd(after.content)];
  if (start === null || !ends) return undefined;
  const overlap = Math.max(0, start - Math.min(ends.a, ends.b));
  return { start, end: ends.a + overlap, newEnd: ends.b + overlap };
}
