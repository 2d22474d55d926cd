import { tagsWhere, treeOf } from "./tree";

type NoteName = "text" | "layers" | "cells";

export const escaped = (text: string) => text.replace(/[&<>']/g, (char) => `&#${char.charCodeAt(0)};`);

/** An element that shows nothing in other programs, and carries a value to another Easel tab. */
export const htmlNote = (name: NoteName, value: string): string => `<span data-easel-${name}='${escaped(value)}'></span>`;

export function noteIn(html: string, name: NoteName): string | undefined {
  const attribute = `data-easel-${name}`;
  if (!html.includes(attribute)) return undefined;
  return tagsWhere(treeOf(html), (tag) => attribute in tag.attributes)[0]?.attributes[attribute];
}
