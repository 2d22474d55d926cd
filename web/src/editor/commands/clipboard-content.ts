/** What a person means by a paste on the canvas. A clipboard often holds one thing in several formats. */

import { paragraphsFromHtml } from "../text/html";
import { linesOf, type Paragraph, withoutBlankEnds } from "../text/model";
import { pastedTable, type TableSource } from "./clipboard-cells";
import { clipboardWords } from "./clipboard-words";

export interface Pasted extends Pick<DataTransfer, "getData"> {
  files: Iterable<File>;
}

/** A declaration, a comment or a DOCTYPE. */
const XML_PROLOGUE = /\s*(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>[]*(?:\[.*?\]\s*)?>)/gisy;
const ADDRESS_OR_PATH = /^([a-z]+:\S|\/|\\\\)|\.(png|jpe?g|webp|gif|svg)$/i;

const isSvg = (text: string) => /^\s*<svg[\s>].*>$/s.test(text.replace(XML_PROLOGUE, ""));

/**
 * Office programs add a picture to the words that they copy. A browser's picture comes with HTML that has no words,
 * and copied files come with their names.
 */
function isAboutFiles(files: File[], html: string, plain: string): boolean {
  if (html) return paragraphsFromHtml(html).length === 0;
  const namesFile = (line: string) => ADDRESS_OR_PATH.test(line) || files.some(({ name }) => name.startsWith(line));
  return linesOf(plain).every(namesFile);
}

export function pastedContent(
  clipboard: Pasted,
): { files: File[] } | { table: TableSource } | { words: Paragraph[] } | undefined {
  const files = [...clipboard.files];
  const plain = clipboard.getData("text/plain").trim();
  if (isSvg(plain)) return { files: [new File([plain], "Drawing.svg", { type: "image/svg+xml" })] };
  if (files.length > 0 && isAboutFiles(files, clipboard.getData("text/html"), plain)) return { files };
  const table = pastedTable(clipboard);
  if (table) return { table };
  const words = withoutBlankEnds(clipboardWords(clipboard));
  return words.length > 0 ? { words } : undefined;
}
