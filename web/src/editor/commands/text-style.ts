import { FIELDS } from "../../generated/fields";
import { textStyles } from "../brief";
import type { Edit, Operation, Patch, RoomClient, Row } from "../room";
import {
  adoptTextStyle,
  changesBy,
  type Emphasis,
  followTextStyle,
  type ListKind,
  paragraphLooks,
  runLooks,
  setEmphasis,
  setList,
  type TextCommand,
  wholeText,
} from "../text/editing";
import { ownStyleFields, STYLE_FIELDS, type StyleField, styleIdFor, styleValues } from "../text/linked-style";
import { SLIDE } from "./create";
import { growing } from "./hugging";
import { together } from "./parents";
import { placeholderOf } from "./placeholders";
import { describe, unlockedSelection } from "./selection";
import { hasWords } from "./text";
import { shapesIn } from "./transform";

/** What a command does to all the words of these layers. */
export const restyling = (rows: readonly Row[], command: TextCommand): Patch[] =>
  rows.map((row) => ({ id: row.id, set: { ...growing(row), ...changesBy(command, row) } }));

/** `what` names the change in the history. */
export function restyle(room: RoomClient, rows: readonly Row[], what: string, command: TextCommand): void {
  const ids = rows.map(({ id }) => id);
  if (ids.length > 0)
    room.edit(`Change ${what} of ${describe(room.state.layers, ids)}`, { layerPatches: restyling(rows, command) });
}

const selectedTexts = ({ state }: RoomClient) => shapesIn(state.layers, unlockedSelection(state)).filter(hasWords);

export function toggleLayersEmphasis(room: RoomClient, name: Emphasis): void {
  const rows = selectedTexts(room);
  const isOn = rows.every((row) => runLooks(wholeText(row), row).every((look) => look[name]));
  restyle(room, rows, "emphasis", setEmphasis(name, !isOn));
}

export function toggleLayersList(room: RoomClient, kind: ListKind): void {
  const rows = selectedTexts(room);
  const isOn = rows.every((row) => paragraphLooks(wholeText(row), row).every(({ list }) => list === kind));
  restyle(room, rows, "list", setList(isOn ? undefined : kind));
}

/** A change to a style of the document, and what the text that it was taken from then does to follow it. */
export interface StyleChange {
  label: string;
  edit: Edit;
  command: TextCommand;
}

function definition({ state }: Pick<RoomClient, "state">, id: string, row: Row, fields: readonly StyleField[]): Operation {
  const artboardId = (state.layers.artboardOf(row.id) ?? state.layers.get(row.frame ?? ""))?.id;
  const set = styleValues(row, fields);
  if (artboardId || !set.fontSize) return { op: "style", id, set, artboardId };
  // A loose text is sized as on a slide, but the room takes the size as on the first artboard.
  const width = (state.layers.artboards()[0] ?? state.layers.allArtboards()[0])?.w ?? SLIDE.w;
  return { op: "style", id, set: { ...set, fontSize: (set.fontSize * width) / SLIDE.w } };
}

/** The fields that a placeholder sets over the style. */
const overriddenBy = (placeholder: Row): StyleField[] =>
  STYLE_FIELDS.filter(
    (field) => ownStyleFields(placeholder).includes(field) || field in (placeholder.inherited?.placeholder ?? {}),
  );

/** The text's style takes on all in which the text departs from it. What its placeholder sets over the style goes to the placeholder. */
export function updatingStyle(room: Pick<RoomClient, "state">, row: Row, id: string): StyleChange {
  const placeholder = placeholderOf(room.state.layers, row);
  const overridden = placeholder && (placeholder.textStyle ?? id) === id ? overriddenBy(placeholder) : [];
  const style = ownStyleFields(row).filter((field) => !overridden.includes(field));
  const master = ownStyleFields(row).filter((field) => overridden.includes(field));
  const edit: Edit = {
    layerOperations: style.length > 0 ? [definition(room, id, row, style)] : [],
    layerPatches: placeholder && master.length > 0 ? [{ id: placeholder.id, set: styleValues(row, master) }] : [],
  };
  return { label: `Update the style “${id}”`, edit, command: followTextStyle };
}

/** A style that looks as the text does. It has no colour unless the text has its own, and then takes one that can be read. */
export function addingStyle(room: RoomClient, row: Row, name: string): StyleChange {
  const id = styleIdFor(name, Object.keys(textStyles(room.state)));
  const fields = STYLE_FIELDS.filter((field) => field !== "fg" || ownStyleFields(row).includes(field));
  const drawn = { ...Object.fromEntries(STYLE_FIELDS.map((field) => [field, FIELDS[field].default])), ...row };
  return {
    label: `Add the style “${id}”`,
    edit: { layerOperations: [definition(room, id, drawn, fields)] },
    command: adoptTextStyle(id),
  };
}

export function changeStyle(room: RoomClient, rows: readonly Row[], { label, edit, command }: StyleChange): void {
  room.edit(label, together([edit, { layerPatches: restyling(rows, command) }]));
}

/** The texts keep their look, and follow their styles no more. */
export function detachStyle(room: RoomClient, rows: readonly Row[]): void {
  const ids = rows.map(({ id }) => id);
  room.edit(`Detach the style of ${describe(room.state.layers, ids)}`, {
    layerPatches: ids.map((id) => ({ id, unset: ["textStyle"] })),
  });
}
