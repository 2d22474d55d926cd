/** Reads a fragment's SVG without putting it on the page. The server writes it in one plain way, which is quicker to scan than to parse. */

import { memo } from "./memo";

type Attributes = Readonly<Record<string, string | undefined>>;

export interface Tag {
  name: string;
  attributes: Attributes;
  children: Tag[];
  text: string;
}

export interface Markup {
  tags: Tag[];
  byId: Map<string, Tag>;
}

const TAG = /<(\/?)(\w+)([^>]*)>([^<]*)/g;
const ATTRIBUTE = /([\w:-]+)="([^"]*)"/g;
const ESCAPES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"' };

const unescaped = (text: string) => (text.includes("&") ? text.replace(/&\w+;/g, (entity) => ESCAPES[entity] ?? entity) : text);

const attributesOf = memo((inside): Attributes => {
  const pairs = Array.from(inside.matchAll(ATTRIBUTE), ([, key = "", value = ""]) => [key, unescaped(value)]);
  return Object.fromEntries(pairs);
});

export function readMarkup(svg: string): Markup {
  const markup: Markup = { tags: [], byId: new Map() };
  const open: Tag[] = [];
  for (let found = TAG.exec(svg); found; found = TAG.exec(svg)) {
    if (found[1]) {
      open.pop();
      continue;
    }
    const inside = found[3] ?? "";
    const tag: Tag = { name: found[2] ?? "", attributes: attributesOf(inside), children: [], text: unescaped(found[4] ?? "") };
    (open.at(-1)?.children ?? markup.tags).push(tag);
    if (tag.attributes.id) markup.byId.set(tag.attributes.id, tag);
    if (!inside.endsWith("/")) open.push(tag);
  }
  return markup;
}

export const numberOf = ({ attributes }: Tag, name: string, absent = 0): number => Number(attributes[name] ?? absent);
