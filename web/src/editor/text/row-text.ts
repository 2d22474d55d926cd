import type { Row, RowChanges } from "../room";
import { readMarkup, writeMarkup } from "./markup";
import { type Paragraph, plainParagraphs, plainTextOf } from "./model";

export const paragraphsOf = ({ text = "", plainText }: Row): Paragraph[] =>
  plainText ? plainParagraphs(text) : readMarkup(text);

/** What typing starts from. An empty layer starts a list if its placeholder's prompt does. */
export function paragraphsToType(row: Row, placeholder?: Row): Paragraph[] {
  const list = placeholder && !row.text && paragraphsOf(placeholder)[0]?.style.list;
  return list ? [{ runs: [], style: { list } }] : paragraphsOf(row);
}

const knownWords = new WeakMap<Row, string>();

/** A row's words as a reader sees them. They are kept, because a search asks for those of every row at each key. */
export function wordsOfRow(row: Row): string {
  if (!row.text) return "";
  const words = knownWords.get(row) ?? plainTextOf(paragraphsOf(row));
  knownWords.set(row, words);
  return words;
}

const isUnstyled = ({ runs, style }: Paragraph) =>
  [style, ...runs.map((run) => run.style)].every((each) => Object.values(each).every((value) => value === undefined));

/** A flipped shape's first label is not mirrored. */
export const labelChanges = (row: Row): RowChanges =>
  row.kind !== "text" && !row.text && (row.flipH || row.flipV) ? { flipText: false } : {};

/** The fields that give a row these paragraphs. */
export const textChanges = (row: Row, paragraphs: readonly Paragraph[]): RowChanges & { text: string } => ({
  ...labelChanges(row),
  ...written(row, paragraphs),
});

/** A `plainText` row stays one until some of it is styled. */
function written(row: Row, paragraphs: readonly Paragraph[]): RowChanges & { text: string } {
  if (!row.plainText) return { text: writeMarkup(paragraphs, row.text) };
  return paragraphs.every(isUnstyled) ? { text: plainTextOf(paragraphs) } : { text: writeMarkup(paragraphs), plainText: false };
}
