/** Reads a fragment's SVG without putting it on the page. The server writes it in one plain way, which is quicker to scan than to parse. */

export interface Tag {
  name: string;
  attributes: Record<string, string | undefined>;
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

export function readMarkup(svg: string): Markup {
  const markup: Markup = { tags: [], byId: new Map() };
  const open: Tag[] = [];
  for (const [, closes, name = "", inside = "", text = ""] of svg.matchAll(TAG)) {
    if (closes) {
      open.pop();
      continue;
    }
    const tag: Tag = { name, attributes: {}, children: [], text: unescaped(text) };
    for (const [, key = "", value = ""] of inside.matchAll(ATTRIBUTE)) tag.attributes[key] = unescaped(value);
    (open.at(-1)?.children ?? markup.tags).push(tag);
    if (tag.attributes.id) markup.byId.set(tag.attributes.id, tag);
    if (!inside.endsWith("/")) open.push(tag);
  }
  return markup;
}

export const numberOf = ({ attributes }: Tag, name: string, absent = 0): number => Number(attributes[name] ?? absent);

/** The value of a `transform` attribute, in the forms that the server and `placement` write. */
export function matrixOf(transform = ""): DOMMatrix {
  const matrix = new DOMMatrix();
  for (const [, name, list = ""] of transform.matchAll(/(\w+)\(([^)]*)\)/g)) {
    const values = list.split(" ").map(Number);
    const [first = 0, second = 0, third = 0] = values;
    if (name === "translate") matrix.translateSelf(first, second);
    else if (name === "scale") matrix.scaleSelf(first, second);
    else if (name === "rotate") matrix.translateSelf(second, third).rotateSelf(first).translateSelf(-second, -third);
    else matrix.multiplySelf(new DOMMatrix(values));
  }
  return matrix;
}
