/** The texts that an edit writes, and what becomes of them if someone else has written there first. */

import { mergedText } from "../text/editing/merge";
import type { LayerTree } from "./layer-tree";
import type { DocumentState, Edit, Patch, Row } from "./types";

const TEXT_FIELDS = ["text", "notes"] as const;

/** A layer's words or speaker notes, or an input of the document. */
export type TextPlace = { layerId: string; field: (typeof TEXT_FIELDS)[number] } | { layerId?: undefined; field: string };

export interface TextChange {
  place: TextPlace;
  /** The text that the edit started from. */
  base: string;
  mine: string;
  /** Whether `mine` is read as it stands, and not as markup. */
  isPlain: boolean;
}

export interface Contents {
  layers: LayerTree;
  inputs: DocumentState["inputs"];
}

export const isSamePlace = (a: TextPlace, b: TextPlace): boolean => a.layerId === b.layerId && a.field === b.field;

/** Nothing, if the place is gone or holds no text. */
export function textAt({ layers, inputs }: Contents, place: TextPlace): string | undefined {
  const row = layers.get(place.layerId ?? "");
  const value = place.layerId === undefined ? inputs[place.field] : row && (row[place.field] ?? "");
  return typeof value === "string" ? value : undefined;
}

export function textChangesIn({ layerPatches = [], inputValues = {} }: Edit, before: Contents): TextChange[] {
  const change = (place: TextPlace, mine: unknown, isPlain = true): TextChange[] => {
    const base = typeof mine === "string" ? textAt(before, place) : undefined;
    return base === undefined ? [] : [{ place, base, mine: String(mine), isPlain }];
  };
  return [
    ...layerPatches.flatMap(({ id: layerId, set = {} }) => [
      ...change({ layerId, field: "text" }, set.text, set.plainText ?? before.layers.get(layerId)?.plainText ?? false),
      ...change({ layerId, field: "notes" }, set.notes),
    ]),
    ...Object.entries(inputValues).flatMap(([field, value]) => (field === "background" ? [] : change({ field }, value))),
  ];
}

/** Both changes in one text, if they are to different parts of it. */
export function mergeWith(room: Contents, { place, base, mine, isPlain }: TextChange): string | undefined {
  const row = room.layers.get(place.layerId ?? "");
  const theirs = textAt(room, place);
  const isMarkup = row !== undefined && place.field === "text" && !row.plainText;
  if (theirs === undefined || isMarkup === isPlain) return undefined;
  return mergedText({ base, mine, theirs }, isPlain);
}

/** The edit with another text in one place, or with none there. */
export function withText(edit: Edit, { layerId, field }: TextPlace, text: string | undefined): Edit {
  const without = <Values extends object>(values: Values | undefined, names: string[]) =>
    Object.fromEntries(Object.entries(values ?? {}).filter(([name]) => !names.includes(name)));
  const written = text === undefined ? {} : { [field]: text };
  if (layerId === undefined) return { ...edit, inputValues: { ...without(edit.inputValues, [field]), ...written } };
  // A centred text's position was worked out for its words.
  const dropped = field === "text" && text === undefined ? [field, "plainText", "x", "y"] : [field];
  const rewritten = (patch: Patch): Patch =>
    patch.id === layerId ? { ...patch, set: { ...without(patch.set, dropped), ...written } } : patch;
  return { ...edit, layerPatches: edit.layerPatches?.map(rewritten) };
}

/** The words that an edit would have put in the document, each as a row that holds only them. */
export function wordsIn({ layerOperations = [] }: Edit, changes: readonly TextChange[]): Row[] {
  const added = layerOperations.flatMap((operation) => (operation.op === "add" ? operation.layer : []));
  const cells = layerOperations.flatMap((operation) =>
    operation.op === "data"
      ? (operation.set ?? []).map(({ value = "", ...place }) => ({ id: JSON.stringify(place), text: String(value) }))
      : [],
  );
  return [
    ...cells,
    ...added.map(({ id, text, plainText }) => ({ id, text: text ?? "", plainText: plainText ?? false })),
    ...changes.map(({ place, mine, isPlain }) => ({ id: place.layerId ?? place.field, text: mine, plainText: isPlain })),
  ].filter(({ text }) => text.trim() !== "");
}
