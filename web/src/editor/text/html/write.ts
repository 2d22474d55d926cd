/** Writes paragraphs as HTML for the clipboard. */

import { writeMarkup } from "../markup";
import { LINE_BREAK, type Paragraph, type Run } from "../model";
import { escaped, htmlNote } from "./notes";

/** Colours, fonts and sizes are left out: they suit the design, not the page that the words are pasted into. */
export function runHtml({ text, style: { bold, weight = 0, italic, underline, strike, position, link } }: Run): string {
  const address = link?.startsWith("#") ? undefined : link;
  const tags = [
    (bold || weight >= 600) && "b",
    italic && "i",
    underline && !address && "u",
    strike && "s",
    position && (position === "raised" ? "sup" : "sub"),
  ];
  const words = escaped(text).replaceAll(LINE_BREAK, "<br>");
  const html = tags.reduce<string>((inner, tag) => (tag ? `<${tag}>${inner}</${tag}>` : inner), words);
  return address ? `<a href='${escaped(address)}'>${html}</a>` : html;
}

export function htmlOf(paragraphs: readonly Paragraph[]): string {
  let html = `<meta charset='utf-8'>${htmlNote("text", writeMarkup(paragraphs))}`;
  const open: { tag: "ul" | "ol"; indent: number }[] = [];
  const closeWhile = (isOver: (list: (typeof open)[number]) => boolean) => {
    for (let last = open.at(-1); last && isOver(last); last = open.at(-1)) html += `</li></${open.pop()?.tag}>`;
  };
  for (const { runs, style } of paragraphs) {
    const { list, align } = style;
    const tag = list?.number ? "ol" : "ul";
    const css = `style='white-space:pre-wrap${align ? `;text-align:${align}` : ""}'`;
    const words = runs.map(runHtml).join("") || "<br>";
    closeWhile((each) => !list || each.indent > list.indent || (each.indent === list.indent && each.tag !== tag));
    if (!list) html += `<p ${css}>${words}</p>`;
    else if (open.at(-1)?.indent === list.indent) html += `</li><li ${css}>${words}`;
    else {
      open.push({ tag, indent: list.indent });
      html += `<${tag}${list.number ? ` start='${list.number}'` : ""}><li ${css}>${words}`;
    }
  }
  closeWhile(() => true);
  return html;
}
