/** Tables as programs put them on the clipboard. */

import { EMPTY_CELL, type GridCell } from "../../room/cells";
import { readMarkup, writeMarkup } from "../markup";
import { markedTextOf, plainParagraphs, withoutBlankEnds } from "../model";
import { paragraphsOfTag } from "./read";
import { cssReader } from "./styles";
import { childTags, type Tag, tagsWhere, treeOf } from "./tree";
import { runHtml } from "./write";

/** More than any table has. It bounds the work for a span that is absurd. */
const MAX_COLUMN_SPAN = 100;

const isTable = ({ name }: Tag) => name === "table";
const spanOf = (tag: Tag, attribute: string) => Math.max(1, Number.parseInt(tag.attributes[attribute] ?? "", 10) || 1);

const withoutTables = (tag: Tag): Tag => ({
  ...tag,
  children: isTable(tag) ? [] : tag.children.map((child) => (typeof child === "string" ? child : withoutTables(child))),
});

/** The words and merges of a page that is one table. A table with others inside lays out a page, and is no data. */
export function tableFromHtml(html: string): GridCell[][] | undefined {
  const page = treeOf(html);
  const cssOf = cssReader(page);
  const wordsIn = (tag: Tag) => markedTextOf(withoutBlankEnds(paragraphsOfTag(tag, cssOf))).trim();
  const [table, ...others] = tagsWhere(page, isTable);
  if (!table || others.length > 0 || wordsIn(withoutTables(page)) !== "") return undefined;
  if (childTags(table).some((child) => tagsWhere(child, isTable).length > 0)) return undefined;

  const rowTags = tagsWhere(table, (tag) => tag.name === "tr").filter((tag) => cssOf(tag).display !== "none");
  const rows = rowTags.map((): GridCell[] => []);
  for (const [index, rowTag] of rowTags.entries()) {
    let column = 0;
    for (const tag of childTags(rowTag).filter(({ name }) => name === "td" || name === "th")) {
      while (rows[index]?.[column]) column++;
      const covered = rows.slice(index, index + spanOf(tag, "rowspan"));
      const columnSpan = Math.min(spanOf(tag, "colspan"), MAX_COLUMN_SPAN);
      // Excel spans words that only run over into empty cells.
      const isMerged = covered.length * columnSpan > 1 && !cssOf(tag)["mso-ignore"]?.includes("colspan");
      const cell = {
        value: writeMarkup(plainParagraphs(wordsIn(tag))),
        ...(isMerged && { rowSpan: covered.length, columnSpan }),
      };
      for (const [down, cells] of covered.entries())
        for (let right = 0; right < columnSpan; right++) cells[column + right] = down + right === 0 ? cell : EMPTY_CELL;
    }
  }
  const length = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
  return length === 0 ? undefined : rows.map((cells) => Array.from({ length }, (_, column) => cells[column] ?? EMPTY_CELL));
}

/** Excel would start a new row at a plain line break. */
const LINE_BREAK = "<br style='mso-data-placement:same-cell'>";

export function tableHtmlOf(rows: readonly GridCell[][]): string {
  const covered = new Set<string>();
  function cellHtml({ value, rowSpan = 1, columnSpan = 1 }: GridCell, row: number, column: number): string {
    if (covered.has(`${row} ${column}`)) return "";
    for (let at = 0; at < rowSpan * columnSpan; at++)
      covered.add(`${row + Math.floor(at / columnSpan)} ${column + (at % columnSpan)}`);
    const span = rowSpan * columnSpan > 1 ? ` rowspan='${rowSpan}' colspan='${columnSpan}'` : "";
    return `<td${span}>${readMarkup(String(value))
      .map(({ runs }) => runs.map(runHtml).join(""))
      .join(LINE_BREAK)}</td>`;
  }
  const body = rows.map((cells, row) => `<tr>${cells.map((cell, column) => cellHtml(cell, row, column)).join("")}</tr>`);
  return `<meta charset='utf-8'><table>${body.join("")}</table>`;
}
