/** A cell's words and their style. A table stores them as markup, like a text. */

import type { EditorState } from "prosemirror-state";
import type { GridCell, Row } from "../room";
import { paragraphsIn, type TextCommand, wholeText } from "../text/editing";
import { writeMarkup } from "../text/markup";
import { type Paragraph, plainTextOf } from "../text/model";

/** The cell as a text layer, for the commands that act on one. */
export const cellRow = ({ id, plainText }: Row, { value }: GridCell): Row => ({ id, plainText, text: String(value) });

export const takesStyles = ({ kind, plainText }: Row): boolean => kind === "table" && !plainText;

export const sourceOf = ({ plainText }: Row, paragraphs: readonly Paragraph[], { value }: GridCell): string =>
  plainText ? plainTextOf(paragraphs) : writeMarkup(paragraphs, String(value));

export const cellText = (row: Row, cell: GridCell): EditorState => wholeText(cellRow(row, cell));

/** A cell's value after a command on all of its words. */
export function restyledValue(row: Row, cell: GridCell, command: TextCommand): GridCell["value"] {
  const before = cellText(row, cell);
  const { doc } = command(before, row) ?? before;
  return cell.value === "" || doc.eq(before.doc) ? cell.value : sourceOf(row, paragraphsIn(doc), cell);
}
